import { CredenceError } from "../errors.js";
import type { Database, Queries, SqlValue } from "./database.js";
import { DATA_TABLES } from "./format.js";

const PAGE_ROWS = 500;

type Row = Record<string, SqlValue>;

/** The columns that hold data. Generated ones fill themselves. */
async function columnsOf(db: Queries, table: string): Promise<string[]> {
  const sql =
    db.dialect === "sqlite"
      ? "SELECT name FROM pragma_table_info(?)"
      : "SELECT column_name AS name FROM information_schema.columns WHERE table_name = ? AND table_schema = current_schema() AND is_generated = 'NEVER'";
  return (await db.all<{ name: string }>(sql, [table])).map(({ name }) => name);
}

/** A table's rows in bounded memory. */
async function* pagesOf(db: Queries, table: string, columns: string): AsyncGenerator<Row[]> {
  if (db.dialect === "postgres") {
    await db.run(`DECLARE copy_${table} CURSOR FOR SELECT ${columns} FROM ${table}`);
    for (
      let rows = await db.all<Row>(`FETCH ${PAGE_ROWS} FROM copy_${table}`);
      rows.length > 0;
      rows = await db.all<Row>(`FETCH ${PAGE_ROWS} FROM copy_${table}`)
    )
      yield rows;
    return;
  }
  for (let after: SqlValue = Number.MIN_SAFE_INTEGER; ; ) {
    const rows: Row[] = await db.all(
      `SELECT rowid AS copy_key, ${columns} FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT ${PAGE_ROWS}`,
      [after],
    );
    if (rows.length === 0) return;
    yield rows;
    after = rows.at(-1)?.copy_key ?? null;
  }
}

/** Rows came with their keys, so PostgreSQL's counters must be told where to go on from. */
async function advanceCounters(db: Queries, table: string): Promise<void> {
  const sql =
    "SELECT column_name AS name FROM information_schema.columns WHERE table_name = ? AND table_schema = current_schema() AND is_identity = 'YES'";
  for (const { name } of await db.all<{ name: string }>(sql, [table])) {
    await db.run(
      `SELECT setval(pg_get_serial_sequence(?, ?), COALESCE(MAX("${name}"), 0) + 1, false) FROM ${table}`,
      [table, name],
    );
  }
}

export interface CopyOptions {
  signal?: AbortSignal;
  progress?(line: string): void;
}

/**
 * Copies every record from one consistent view of `source` into `target`, which must be empty.
 * It is all or nothing, and resolves to the number of rows in each table.
 */
export function copyStore(
  source: Database,
  target: Database,
  { signal, progress }: CopyOptions = {},
): Promise<Record<string, number>> {
  return target.transaction(async (to) => {
    for (const table of DATA_TABLES) {
      if (!(await to.get(`SELECT 1 FROM ${table} LIMIT 1`))) continue;
      throw new CredenceError(
        "store-not-empty",
        `The target already holds records (in ${table}), so nothing was copied. Name a new file or an empty database.`,
      );
    }
    return source.transaction(async (from) => {
      if (from.dialect === "postgres")
        await from.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY");
      const counts: Record<string, number> = {};
      for (const table of DATA_TABLES) {
        const known = await columnsOf(to, table);
        const columns = (await columnsOf(from, table)).filter((column) => known.includes(column));
        const list = columns.map((column) => `"${column}"`).join(", ");
        const insert = `INSERT INTO ${table} (${list}) VALUES (${columns.map(() => "?").join(", ")})`;
        let count = 0;
        progress?.(`Copying ${table}`);
        for await (const rows of pagesOf(from, table, list)) {
          // SQLite never waits, so without this pause a Ctrl-C would not be heard.
          await new Promise((next) => setImmediate(next));
          signal?.throwIfAborted();
          await to.runMany(
            insert,
            rows.map((row) => columns.map((column) => row[column] ?? null)),
          );
          count += rows.length;
        }
        if (to.dialect === "postgres") await advanceCounters(to, table);
        counts[table] = count;
      }
      return counts;
    });
  }, "copy");
}
