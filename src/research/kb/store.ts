import { codeOf } from "../../platform/errors.js";
import { newId } from "../../platform/ids.js";
import type { Database, Queries } from "../../platform/store/database.js";
import type { Metadata } from "../documents/document.js";
import { indexTerms, type PassageText, searchedText } from "./passages.js";
import { type TextIndex, textIndex } from "./text-index.js";

export interface KbRow {
  id: string;
  name: string;
  /** Changes with every write. */
  revision: string;
}

export interface DocumentRow {
  id: number;
  doc: string;
  file: string;
  hash: string;
  /** JSON: what the document says of itself, and that with a bibliography's entry laid over it. */
  metadata: string;
  catalogued: string | null;
  /** JSON: the fields that the user has corrected, which overrule both. Null empties one. */
  corrected: string | null;
  language: string;
  rating: number | null;
}

export interface NewDocument
  extends Pick<DocumentRow, "doc" | "file" | "hash" | "language" | "rating" | "corrected"> {
  metadata: Metadata;
  passages: PassageText[];
}

/** Writers take turns across knowledge bases, because they number documents and passages themselves. */
const LOCK = "kb";
const PAGE = 2000;

export function placeholders(values: readonly unknown[]): string {
  return values.map(() => "?").join();
}

export function* inPages<T>(items: readonly T[], size = 500): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export function findKb(db: Queries, name: string): Promise<KbRow | undefined> {
  return db.get<KbRow>("SELECT id, name, revision FROM kbs WHERE name = ?", [name]);
}

export async function createKb(db: Queries, name: string): Promise<KbRow> {
  const sql =
    "INSERT INTO kbs (id, name, revision, updated_at) VALUES (?, ?, ?, ?) ON CONFLICT (name) DO NOTHING";
  await db.run(sql, [newId("kb"), name, newId("rev"), Date.now()]);
  return (await findKb(db, name)) as KbRow;
}

function isIndexed(db: Queries, kb: string): Promise<unknown> {
  return db.get(
    "SELECT 1 FROM kbs JOIN kb_indexes i ON i.kb = id AND i.revision = kbs.revision WHERE id = ?",
    [kb],
  );
}

async function fillIndex(tx: Queries, kb: string): Promise<void> {
  if (await isIndexed(tx, kb)) return;
  const index = textIndex(tx.dialect, kb);
  await index.reset(tx);
  for (let after = 0; ; ) {
    const rows = await tx.all<PassageText & { id: number }>(
      `SELECT id, heading, text FROM kb_passages WHERE id > ? AND kb || '' = ? ORDER BY id LIMIT ${PAGE}`,
      [after, kb],
    );
    if (rows.length === 0) break;
    await index.add(
      tx,
      rows.map((row) => [row.id, indexTerms(searchedText(row))]),
    );
    after = rows.at(-1)?.id ?? after;
  }
  await tx.run("DELETE FROM kb_indexes WHERE kb = ?", [kb]);
  await tx.run("INSERT INTO kb_indexes SELECT id, revision FROM kbs WHERE id = ?", [kb]);
}

function rebuildIndex(db: Database, kb: string): Promise<void> {
  return db.transaction(async (tx) => {
    await tx.run("DELETE FROM kb_indexes WHERE kb = ?", [kb]);
    await fillIndex(tx, kb);
  }, LOCK);
}

/** The search index. It is built anew if it is missing, as after `db copy`, or lacks passages, or proves damaged. */
export async function openIndex(db: Database, kb: string, passages: number): Promise<TextIndex> {
  const index = textIndex(db.dialect, kb);
  const isWhole = (await isIndexed(db, kb)) && (await index.size(db).catch(() => -1)) === passages;
  if (!isWhole) await rebuildIndex(db, kb);
  const mending =
    <Args extends unknown[], T>(read: (...args: Args) => Promise<T>) =>
    (...args: Args): Promise<T> =>
      read(...args).catch(async (error: unknown) => {
        if (codeOf(error) !== "store-damaged") throw error;
        await rebuildIndex(db, kb);
        return read(...args);
      });
  const { count, match, vocabulary } = index;
  return { ...index, count: mending(count), match: mending(match), vocabulary: mending(vocabulary) };
}

/** Every change to a knowledge base goes through here. */
export function writeKb<T>(db: Database, kb: string, work: (tx: Queries) => Promise<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await fillIndex(tx, kb);
    const result = await work(tx);
    const revision = newId("rev");
    await tx.run("UPDATE kbs SET revision = ?, updated_at = ? WHERE id = ?", [revision, Date.now(), kb]);
    await tx.run("UPDATE kb_indexes SET revision = ? WHERE kb = ?", [revision, kb]);
    return result;
  }, LOCK);
}

export async function documentsNamed(
  db: Queries,
  kb: string,
  docs: readonly string[],
): Promise<DocumentRow[]> {
  const rows: DocumentRow[] = [];
  for (const page of inPages(docs)) {
    const sql = `SELECT * FROM kb_documents WHERE kb = ? AND doc IN (${placeholders(page)})`;
    rows.push(...(await db.all<DocumentRow>(sql, [kb, ...page])));
  }
  return rows;
}

export async function deleteDocuments(tx: Queries, kb: string, ids: readonly number[]): Promise<void> {
  for (const page of inPages(ids)) {
    const owned = `FROM kb_passages WHERE kb = ? AND document IN (${placeholders(page)})`;
    const passages = await tx.all<{ id: number }>(`SELECT id ${owned}`, [kb, ...page]);
    await textIndex(tx.dialect, kb).remove(
      tx,
      passages.map((row) => row.id),
    );
    await tx.run(`DELETE ${owned}`, [kb, ...page]);
    await tx.run(`DELETE FROM kb_documents WHERE id IN (${placeholders(page)})`, page);
  }
}

export async function insertDocuments(
  tx: Queries,
  kb: string,
  documents: readonly NewDocument[],
): Promise<void> {
  const nextId = async (table: string): Promise<number> =>
    ((await tx.get<{ id: number | null }>(`SELECT MAX(id) AS id FROM ${table}`))?.id ?? 0) + 1;
  const firstDocument = await nextId("kb_documents");
  const firstPassage = await nextId("kb_passages");
  const passages = documents.flatMap((document, index) =>
    document.passages.map((passage) => ({
      passage,
      owner: firstDocument + index,
      terms: indexTerms(searchedText(passage)),
    })),
  );
  await tx.runMany(
    "INSERT INTO kb_documents (id, kb, doc, file, hash, metadata, language, rating, corrected) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    documents.map((d, index) => [
      firstDocument + index,
      kb,
      d.doc,
      d.file,
      d.hash,
      JSON.stringify(d.metadata),
      d.language,
      d.rating,
      d.corrected,
    ]),
  );
  await tx.runMany(
    "INSERT INTO kb_passages (id, kb, document, size, page, section, heading, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    passages.map(({ passage: p, owner, terms }, index) => [
      firstPassage + index,
      kb,
      owner,
      terms.length,
      p.page,
      p.section,
      p.heading,
      p.text,
    ]),
  );
  await textIndex(tx.dialect, kb).add(
    tx,
    passages.map(({ terms }, index) => [firstPassage + index, terms]),
  );
}
