export type Dialect = "sqlite" | "postgres";

/** No booleans: store 0 or 1. Times are milliseconds since 1970. */
export type SqlValue = string | number | null | Uint8Array;

/** SQL that both SQLite and PostgreSQL accept, with `?` for each parameter. Column names are snake_case. */
export interface Queries {
  readonly dialect: Dialect;
  all<Row>(sql: string, params?: readonly SqlValue[]): Promise<Row[]>;
  get<Row>(sql: string, params?: readonly SqlValue[]): Promise<Row | undefined>;
  /** Resolves to the number of rows changed. */
  run(sql: string, params?: readonly SqlValue[]): Promise<number>;
  /** One statement for many rows. */
  runMany(sql: string, rows: Iterable<readonly SqlValue[]>): Promise<void>;
}

export interface Database extends Queries {
  /**
   * Commits if `work` resolves, and otherwise rolls back. Use only `tx` inside, and do nothing slow.
   * On PostgreSQL transactions overlap: claim a row with a conditional `UPDATE`, or give a `lock`
   * name, and transactions with that name take turns.
   */
  transaction<T>(work: (tx: Queries) => Promise<T>, lock?: string): Promise<T>;
  close(): Promise<void>;
}
