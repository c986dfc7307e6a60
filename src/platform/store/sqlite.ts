import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync } from "@photostructure/sqlite";
import { CredenceError, messageOf } from "../errors.js";
import type { Database, Queries, SqlValue } from "./database.js";
import { withoutNul } from "./values.js";

type Connection = InstanceType<typeof DatabaseSync>;
type Statement = ReturnType<Connection["prepare"]>;

const BUSY_TIMEOUT_MS = 30_000;
/** SQLite waits without yielding, so it waits only this long at a time, and other work goes on in between. */
const BUSY_STEP_MS = 1;
const MAX_STATEMENTS = 256;
const SQLITE_BUSY = 5;
const SQLITE_IOERR = 10;
const SQLITE_CORRUPT = 11;
const SQLITE_FULL = 13;
const UNWRITABLE = [
  "store-read-only",
  "cannot be written. Check its permissions, or set CREDENCE_HOME to another folder",
] as const;
const DAMAGED = [
  "store-damaged",
  "is damaged. Restore it from a backup, or move it aside to start an empty one",
] as const;

/** By SQLite's primary result code. */
const FAILURES: Readonly<Record<number, readonly [code: string, problem: string]>> = {
  [SQLITE_BUSY]: [
    "store-busy",
    "has been locked by another process for too long. Try again when that has finished",
  ],
  8: UNWRITABLE,
  [SQLITE_IOERR]: ["store-unavailable", "could not be read or written. Check the disk and its free space"],
  [SQLITE_CORRUPT]: DAMAGED,
  [SQLITE_FULL]: ["disk-full", "cannot grow because the disk is full. Free some space, or run `credence gc`"],
  14: UNWRITABLE,
  26: DAMAGED,
};

/** While it reads rows, the driver gives only SQLite's text for a code. FTS5 has texts of its own. */
const CODE_OF_TEXT: Readonly<Record<string, number>> = {
  "database is locked": SQLITE_BUSY,
  "attempt to write a readonly database": 8,
  "disk I/O error": SQLITE_IOERR,
  "database disk image is malformed": SQLITE_CORRUPT,
  "database or disk is full": SQLITE_FULL,
};

function resultCode(error: unknown): number {
  if (error instanceof Error && "errcode" in error) return Number(error.errcode) & 0xff;
  const text = messageOf(error);
  return CODE_OF_TEXT[text] ?? (text.startsWith("fts5: corrupt") ? SQLITE_CORRUPT : 0);
}

function isDiskFull(path: string): boolean {
  try {
    const { bavail, bsize } = statfsSync(dirname(path));
    return bavail * bsize < 64 * 1024;
  } catch {
    return false;
  }
}

function explain(path: string, cause: unknown): unknown {
  // A full disk is reported as a plain I/O error when it is the shared-memory file that cannot grow.
  const code = resultCode(cause);
  const failure = FAILURES[code === SQLITE_IOERR && isDiskFull(path) ? SQLITE_FULL : code];
  return failure
    ? new CredenceError(failure[0], `The store ${path} ${failure[1]} (${messageOf(cause)}).`, { cause })
    : cause;
}

async function whenFree<T>(path: string, action: () => T | Promise<T>): Promise<T> {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; await sleep(1 + Math.random() * 10)) {
    try {
      return await action();
    } catch (cause) {
      if (resultCode(cause) !== SQLITE_BUSY || Date.now() > deadline) throw explain(path, cause);
    }
  }
}

function connect(file: string): Connection {
  const connection = new DatabaseSync(file);
  try {
    connection.exec(`PRAGMA busy_timeout = ${BUSY_STEP_MS}; PRAGMA journal_mode = WAL`);
    connection.exec("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

/** The only module that knows the SQLite driver. `file` may be `:memory:`, and errors call it `path`. */
export async function openSqlite(file: string, path: string = file): Promise<Database> {
  const connection = await whenFree(path, () => connect(file));
  const statements = new Map<string, Statement>();
  async function use<T>(sql: string, action: (statement: Statement) => T): Promise<T> {
    try {
      if (statements.size >= MAX_STATEMENTS) statements.clear();
      const statement = statements.get(sql) ?? connection.prepare(sql);
      statements.set(sql, statement);
      return action(statement);
    } catch (cause) {
      throw resultCode(cause) === SQLITE_BUSY ? cause : explain(path, cause);
    }
  }
  const direct: Queries = {
    dialect: "sqlite",
    all: <Row>(sql: string, params: readonly SqlValue[] = []) =>
      use(sql, (s) => s.all(...withoutNul(params)) as Row[]),
    // Reading to the end resets the statement; one left open would pin an old snapshot.
    get: async <Row>(sql: string, params?: readonly SqlValue[]) => (await direct.all<Row>(sql, params))[0],
    run: (sql, params = []) => use(sql, (s) => Number(s.run(...withoutNul(params)).changes)),
    runMany: (sql, rows) =>
      use(sql, (s) => {
        for (const row of rows) s.run(...withoutNul(row));
      }),
  };

  // There is one connection, so callers take turns: nobody may slip into another's transaction.
  // One that meets another process's lock gives up its turn, so that reads never wait behind it.
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(work: () => Promise<T>): Promise<T> =>
    whenFree(path, () => {
      const result = queue.then(work);
      queue = result.catch(() => {});
      return result;
    });
  const transaction = <T>(work: (tx: Queries) => Promise<T>): Promise<T> =>
    inTurn(async () => {
      await direct.run("BEGIN IMMEDIATE");
      try {
        const result = await work(direct);
        await direct.run("COMMIT");
        return result;
      } finally {
        if (connection.isTransaction) connection.exec("ROLLBACK");
      }
    });
  return {
    dialect: "sqlite",
    all: (sql, params) => inTurn(() => direct.all(sql, params)),
    get: (sql, params) => inTurn(() => direct.get(sql, params)),
    run: (sql, params) => inTurn(() => direct.run(sql, params)),
    runMany: (sql, rows) => transaction((tx) => tx.runMany(sql, rows)),
    transaction,
    close: () =>
      inTurn(async () => {
        if (connection.isOpen) connection.close();
      }),
  };
}
