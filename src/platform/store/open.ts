import { join } from "node:path";
import { CredenceError } from "../errors.js";
import { stateFolder } from "../paths.js";
import type { Database } from "./database.js";
import { migrate } from "./format.js";
import { openSqlite } from "./sqlite.js";

export function localStorePath(): string {
  return join(stateFolder(), "credence.db");
}

export function isPostgresUrl(location: string): boolean {
  return /^postgres(?:ql)?:\/\//i.test(location) && URL.canParse(location);
}

/** `CREDENCE_DATABASE_URL` if it is set, and otherwise the SQLite file in the state folder. */
export function storeLocation(): string {
  const url = process.env.CREDENCE_DATABASE_URL;
  if (!url) return localStorePath();
  if (isPostgresUrl(url)) return url;
  const message =
    "CREDENCE_DATABASE_URL is not a PostgreSQL address. Write it as postgres://user:password@host:5432/database.";
  throw new CredenceError("bad-config", message);
}

/** Opens a store in the current format. `location` is a PostgreSQL address, a SQLite path or `:memory:`. */
export async function openStore(location: string = storeLocation()): Promise<Database> {
  const db = isPostgresUrl(location)
    ? await (await import("./postgres.js")).openPostgres(location)
    : await openSqlite(location);
  try {
    await migrate(db);
    return db;
  } catch (error) {
    await db.close();
    throw error;
  }
}

/** Opens the user's store for one piece of work. */
export async function withStore<T>(work: (db: Database) => Promise<T>): Promise<T> {
  const db = await openStore();
  try {
    return await work(db);
  } finally {
    await db.close();
  }
}
