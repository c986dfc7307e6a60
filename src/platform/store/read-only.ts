import { createReadStream, existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { temporaryFolder } from "../temporary.js";
import type { Database } from "./database.js";
import { migrate } from "./format.js";
import { openSqlite } from "./sqlite.js";

/**
 * A SQLite store that may not be written, for reading. It is read from a copy, because SQLite makes files
 * beside a store even to read it, and because one of an earlier format must first be migrated.
 */
export async function openReadOnly(path: string): Promise<Database> {
  const folder = temporaryFolder("credence-store");
  const copy = join(folder.path, "credence.db");
  let db: Database | undefined;
  const close = async (): Promise<void> => {
    await db?.close();
    await folder.remove();
  };
  try {
    for (const suffix of ["", "-wal"].filter((each) => existsSync(path + each)))
      await writeFile(copy + suffix, createReadStream(path + suffix));
    db = await openSqlite(copy, path);
    await migrate(db);
    await db.run("PRAGMA query_only = ON");
    return { ...db, close };
  } catch (error) {
    await close();
    throw error;
  }
}
