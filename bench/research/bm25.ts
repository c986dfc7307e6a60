import { DatabaseSync } from "@photostructure/sqlite";
import { type Paper, textOf } from "./data.js";

/** The baseline: FTS5 as it comes, with its own stemmer, in one transaction. */
export function bareIndex(papers: readonly Paper[], path = ":memory:") {
  const db = new DatabaseSync(path);
  db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
  db.exec("CREATE VIRTUAL TABLE papers USING fts5(id UNINDEXED, title, text, tokenize = 'porter unicode61')");
  const insert = db.prepare("INSERT INTO papers VALUES (?, ?, ?)");
  db.exec("BEGIN");
  for (const paper of papers) insert.run(paper.id, paper.title, textOf(paper));
  db.exec("COMMIT");
  const ranked = db.prepare(
    "SELECT id, -bm25(papers) AS score FROM papers WHERE papers MATCH ? ORDER BY rank LIMIT 10",
  );
  const phrases = (text: string): string[] =>
    [...new Set(text.toLowerCase().match(/[\p{L}\d]+/gu))].map((word) => `"${word}"`);
  const search = (text: string) => ranked.all(phrases(text).join(" OR ")) as { id: string; score: number }[];
  return {
    search,
    close: () => db.close(),
  };
}
