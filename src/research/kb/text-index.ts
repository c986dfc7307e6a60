import type { Dialect, Queries } from "../../platform/store/database.js";

/**
 * A full-text index for one knowledge base, so that no other's words skew its statistics. It is given
 * stems that are already cut, which makes both databases find the same passages.
 */
export interface TextIndex {
  reset(db: Queries): Promise<void>;
  add(db: Queries, passages: readonly (readonly [id: number, terms: readonly string[]])[]): Promise<void>;
  remove(db: Queries, ids: readonly number[]): Promise<void>;
  size(db: Queries): Promise<number>;
  /** How many passages hold all of the terms. */
  count(db: Queries, terms: readonly string[]): Promise<number>;
  /** The best passages by BM25 that hold any of the weighted terms, and all of the required ones. */
  match(
    db: Queries,
    weights: ReadonlyMap<string, number>,
    required: readonly string[],
    limit: number,
    among?: readonly number[],
  ): Promise<number[]>;
  /** The known terms that begin with `prefix`. */
  vocabulary(db: Queries, prefix: string): Promise<string[]>;
}

const MAX_VOCABULARY = 5000;

async function rowsOf(db: Queries, table: string): Promise<number> {
  return (await db.get<{ n: number }>(`SELECT COUNT(*) AS n FROM ${table}`))?.n ?? 0;
}

function sqliteIndex(table: string): TextIndex {
  const joined = (terms: Iterable<string>, by: string): string =>
    [...terms].map((term) => `"${term}"`).join(by);
  return {
    async reset(db) {
      await db.run(`DROP TABLE IF EXISTS ${table}`);
      await db.run(
        `CREATE VIRTUAL TABLE ${table} USING fts5(terms, content='', contentless_delete=1, tokenize="ascii tokenchars '.'")`,
      );
      await db.run(`CREATE VIRTUAL TABLE IF NOT EXISTS ${table}_terms USING fts5vocab(${table}, 'row')`);
    },
    add: (db, passages) =>
      db.runMany(
        `INSERT INTO ${table} (rowid, terms) VALUES (?, ?)`,
        passages.map(([id, terms]) => [id, terms.join(" ")]),
      ),
    remove: (db, ids) =>
      db.runMany(
        `DELETE FROM ${table} WHERE rowid = CAST(? AS INTEGER)`,
        ids.map((id) => [id]),
      ),
    size: (db) => rowsOf(db, `${table}_docsize`),
    async count(db, terms) {
      const sql = `SELECT COUNT(*) AS n FROM ${table} WHERE ${table} MATCH ?`;
      return (await db.get<{ n: number }>(sql, [joined(terms, " AND ")]))?.n ?? 0;
    },
    async match(db, weights, required, limit, among) {
      const query = [`(${joined(weights.keys(), " OR ")})`, ...required.map((term) => `"${term}"`)].join(
        " AND ",
      );
      // The plus keeps SQLite from running the search once for each id.
      const kept = among ? "AND +rowid IN (SELECT value FROM json_each(?))" : "";
      const sql = `SELECT rowid AS id FROM ${table} WHERE ${table} MATCH ? ${kept} ORDER BY bm25(${table}), rowid LIMIT ${limit}`;
      const rows = await db.all<{ id: number }>(sql, among ? [query, JSON.stringify(among)] : [query]);
      return rows.map((row) => row.id);
    },
    async vocabulary(db, prefix) {
      const sql = `SELECT term FROM ${table}_terms WHERE term >= ? AND term < ? LIMIT ${MAX_VOCABULARY}`;
      return (await db.all<{ term: string }>(sql, [prefix, `${prefix}\uffff`])).map((row) => row.term);
    },
  };
}

function postgresIndex(table: string): TextIndex {
  const joined = (terms: Iterable<string>, by: string): string =>
    [...terms].map((term) => `'${term}'`).join(by);
  return {
    async reset(db) {
      await db.run(`DROP TABLE IF EXISTS ${table}`);
      await db.run(
        `CREATE TABLE ${table} (id BIGINT PRIMARY KEY, size BIGINT NOT NULL, terms tsvector NOT NULL)`,
      );
      await db.run(`CREATE INDEX ON ${table} USING gin (terms)`);
    },
    add: (db, passages) =>
      db.runMany(
        `INSERT INTO ${table} (id, size, terms) VALUES (?, ?, ?)`,
        passages.map(([id, terms]) => [
          id,
          terms.length,
          terms.map((term, at) => `'${term}':${at + 1}`).join(" "),
        ]),
      ),
    async remove(db, ids) {
      await db.run(`DELETE FROM ${table} WHERE id = ANY(?::bigint[])`, [`{${ids.join()}}`]);
    },
    size: (db) => rowsOf(db, table),
    async count(db, terms) {
      const sql = `SELECT COUNT(*) AS n FROM ${table} WHERE terms @@ ?::tsquery`;
      return (await db.get<{ n: number }>(sql, [joined(terms, " & ")]))?.n ?? 0;
    },
    // PostgreSQL's own ranking ignores how rare a term is, so BM25 is spelled out.
    async match(db, weights, required, limit, among) {
      const terms = `{${[...weights.keys()].map((term) => `"${term}"`).join()}}`;
      const query = [`(${joined(weights.keys(), " | ")})`, ...required.map((term) => `'${term}'`)].join(
        " & ",
      );
      const rows = await db.all<{ id: number }>(
        `SELECT id FROM ${table}, unnest(ts_filter(setweight(terms, 'A', ?::text[]), '{a}')) AS found
         JOIN unnest(?::text[], ?::float8[]) AS asked (lexeme, weight) USING (lexeme)
         WHERE terms @@ ?::tsquery ${among ? "AND id = ANY(?::bigint[])" : ""} GROUP BY id
         ORDER BY SUM(weight * cardinality(positions) / (cardinality(positions) + 0.3 + size / 150.0)) DESC, id
         LIMIT ${limit}`,
        [terms, terms, `{${[...weights.values()].join()}}`, query, ...(among ? [`{${among.join()}}`] : [])],
      );
      return rows.map((row) => row.id);
    },
    async vocabulary(db, prefix) {
      const rows = await db.all<{ lexeme: string }>(
        `SELECT DISTINCT lexeme FROM ${table}, unnest(tsvector_to_array(terms)) AS lexeme
         WHERE terms @@ ?::tsquery AND starts_with(lexeme, ?) ORDER BY lexeme LIMIT ${MAX_VOCABULARY}`,
        [`'${prefix}':*`, prefix],
      );
      return rows.map((row) => row.lexeme);
    },
  };
}

/** Terms must come from `indexTerms`: letters, digits and dots, which need no escaping. */
export function textIndex(dialect: Dialect, kb: string): TextIndex {
  const table = `${kb.replace(/\W/g, "")}_text`;
  return dialect === "sqlite" ? sqliteIndex(table) : postgresIndex(table);
}
