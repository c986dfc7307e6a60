import { join } from "node:path";
import { stateFolder } from "../paths.js";
import type { Database } from "./database.js";
import { migrate } from "./format.js";
import { openSqlite } from "./sqlite.js";

export function localStorePath(): string {
  return join(stateFolder(), "credence.db");
}

/** Opens the user's store, or the one at `location` (a SQLite path or `:memory:`), in the current format. */
export async function openStore(location: string = localStorePath()): Promise<Database> {
  const db = await openSqlite(location);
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
