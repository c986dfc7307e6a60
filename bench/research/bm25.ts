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
  const counted = db.prepare("SELECT COUNT(*) AS n FROM papers WHERE papers MATCH ?");
  const phrases = (text: string): string[] =>
    [...new Set(text.toLowerCase().match(/[\p{L}\d]+/gu))].map((word) => `"${word}"`);
  const search = (text: string) => ranked.all(phrases(text).join(" OR ")) as { id: string; score: number }[];
  return {
    search,
    /** The top score over the query's summed IDF. */
    confidence(text: string): number {
      const idf = (n: number): number => Math.max(0, Math.log((papers.length - n + 0.5) / (n + 0.5)));
      const total = phrases(text).reduce(
        (sum, phrase) => sum + idf((counted.get(phrase) as { n: number }).n),
        0,
      );
      return (search(text)[0]?.score ?? 0) / total;
    },
    close: () => db.close(),
  };
}
