import pg from "pg";
import { CredenceError, codeOf, messageOf } from "../errors.js";
import type { Database, Queries, SqlValue } from "./database.js";
import { withoutNul } from "./values.js";

const RECONNECT_MS = 30_000;
const MAX_PARAMETERS = 30_000;
/** SQLSTATE classes and socket errors that mean the server is away, not that the query is wrong. */
const AWAY = /^(?:08|57P|53300|ECONN|EPIPE|ETIMEDOUT|EHOST|ENOTFOUND|EAI_AGAIN|ENOENT)/;

/** Counts, sums and times arrive as text by default. Ours all fit a double. */
const types: pg.CustomTypesConfig = {
  getTypeParser: (oid: number, format?: "text" | "binary") =>
    oid === pg.types.builtins.INT8 || oid === pg.types.builtins.NUMERIC
      ? Number
      : pg.types.getTypeParser(oid, format),
};

/** Turns `?` into `$1`, `$2`… outside string literals. */
function numbered(sql: string): string {
  let count = 0;
  return sql.replace(/'[^']*'|\?/g, (token) => (token === "?" ? `$${++count}` : token));
}

function isAway(error: unknown): boolean {
  // The driver gives no code to a connection that drops or times out.
  return error instanceof pg.DatabaseError || codeOf(error)
    ? AWAY.test(codeOf(error) ?? "")
    : /connect/i.test(messageOf(error));
}

function unavailable(url: string, cause: unknown): CredenceError {
  const { host, pathname } = new URL(url);
  const why = messageOf(cause) || codeOf(cause);
  const message = `Cannot use PostgreSQL at ${host}${pathname} (${why}). Check CREDENCE_DATABASE_URL, and that the server is running.`;
  return new CredenceError("store-unavailable", message, { cause });
}

type Query = (sql: string, params?: readonly SqlValue[]) => Promise<pg.QueryResult>;

/** A plain insert goes as few statements of many rows, since each statement is a round trip. */
async function runMany(query: Query, sql: string, rows: Iterable<readonly SqlValue[]>): Promise<void> {
  const tuple = /DO UPDATE/i.test(sql) ? undefined : /(?<=VALUES\s*)\([?,\s]+\)/i.exec(sql)?.[0];
  let batch: (readonly SqlValue[])[] = [];
  const flush = async (): Promise<void> => {
    if (batch.length > 0)
      await query(tuple ? sql.replace(tuple, batch.map(() => tuple).join()) : sql, batch.flat());
    batch = [];
  };
  for (const row of rows) {
    batch.push(row);
    if (!tuple || batch.length * row.length >= MAX_PARAMETERS) await flush();
  }
  await flush();
}

function queriesOf(query: Query): Queries {
  return {
    dialect: "postgres",
    all: async (sql, params) => (await query(sql, params)).rows,
    get: async (sql, params) => (await query(sql, params)).rows[0],
    run: async (sql, params) => (await query(sql, params)).rowCount ?? 0,
    runMany: (sql, rows) => runMany(query, sql, rows),
  };
}

/**
 * The only module that knows the PostgreSQL driver. Once open, it waits for a server that is restarting.
 * A statement that was cut off is never sent again, since it may have taken effect: it throws `store-unavailable`.
 */
export async function openPostgres(url: string): Promise<Database> {
  const pool = new pg.Pool({
    connectionString: url,
    types,
    connectionTimeoutMillis: RECONNECT_MS,
    allowExitOnIdle: true,
  });
  // A connection that drops reports itself here as well as to its query. The pool replaces it.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));

  async function connect(patienceMs: number): Promise<pg.PoolClient> {
    const deadline = Date.now() + patienceMs;
    for (;;) {
      try {
        return await pool.connect();
      } catch (cause) {
        if (!isAway(cause) || Date.now() >= deadline) throw unavailable(url, cause);
        await new Promise((wake) => setTimeout(wake, 250));
      }
    }
  }

  async function withClient<T>(work: (query: Query) => Promise<T>): Promise<T> {
    const client = await connect(RECONNECT_MS);
    let lost = false;
    const query: Query = (sql, params = []) =>
      client.query(numbered(sql), withoutNul(params)).catch((cause: unknown) => {
        lost ||= isAway(cause);
        throw lost ? unavailable(url, cause) : cause;
      });
    try {
      return await work(query);
    } finally {
      client.release(lost);
    }
  }

  const transaction = <T>(work: (tx: Queries) => Promise<T>, lock?: string): Promise<T> =>
    withClient(async (query) => {
      await query("BEGIN");
      try {
        if (lock) await query("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", [lock]);
        const result = await work(queriesOf(query));
        // After an error that `work` swallowed, the server answers a commit by rolling back.
        if ((await query("COMMIT")).command !== "COMMIT") throw new Error("the transaction was rolled back");
        return result;
      } catch (error) {
        await query("ROLLBACK").catch(() => {});
        throw error;
      }
    });

  (await connect(0)).release();
  return {
    ...queriesOf((sql, params) => withClient((query) => query(sql, params))),
    runMany: (sql, rows) => transaction((tx) => tx.runMany(sql, rows)),
    transaction,
    close: async () => {
      if (!pool.ending) await pool.end();
    },
  };
}
