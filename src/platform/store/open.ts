import { accessSync, constants, existsSync } from "node:fs";
import { dirname, join } from "node:path";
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

function isReadOnly(path: string): boolean {
  try {
    for (const each of [path, dirname(path)]) accessSync(each, constants.W_OK);
    return false;
  } catch {
    return existsSync(path);
  }
}

/** Opens a store in the current format. `location` is a PostgreSQL address, a SQLite path or `:memory:`. */
export async function openStore(location: string = storeLocation()): Promise<Database> {
  if (isReadOnly(location)) return (await import("./read-only.js")).openReadOnly(location);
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

let shared: { location: string; db: Promise<Database>; users: number } | undefined;

/**
 * Lends the user's store to one piece of work. Pieces that overlap share a connection, because two
 * SQLite connections in one thread would wait for each other's locks without ever yielding.
 */
export async function withStore<T>(work: (db: Database) => Promise<T>): Promise<T> {
  const location = storeLocation();
  if (shared?.location !== location) shared = { location, db: openStore(location), users: 0 };
  const lent = shared;
  lent.users++;
  try {
    return await work(await lent.db);
  } finally {
    if (--lent.users === 0) {
      if (shared === lent) shared = undefined;
      await (await lent.db.catch(() => undefined))?.close();
    }
  }
}
