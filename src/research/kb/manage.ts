import { resolve } from "node:path";
import { CredenceError } from "../../platform/errors.js";
import type { Database, Queries } from "../../platform/store/database.js";
import type { ResearchContext } from "../context.js";
import type { DocumentKind } from "../documents/document.js";
import { metadataFrom } from "../documents/metadata.js";
import { refreshMapsOf } from "../map/refresh.js";
import type { KbDocument, KbSummary, Skipped } from "../types.js";
import { forgetFile, knownFiles } from "./files.js";
import { requireKb } from "./open.js";
import { sourceOf } from "./source.js";
import { type DocumentRow, deleteDocuments, documentsNamed, type KbRow, writeKb } from "./store.js";
import { dropUpload } from "./uploads.js";
import { isWithin } from "./walk.js";

function notFound(doc: string): CredenceError {
  return new CredenceError(
    "not-found",
    `The knowledge base has no document "${doc}". \`credence kb list\` shows them.`,
    { inPage: "That document is no longer in the knowledge base." },
  );
}

export async function describeDocuments(
  db: Queries,
  kb: string,
  rows: readonly DocumentRow[],
): Promise<KbDocument[]> {
  const files = await knownFiles(db, kb, "with-problems");
  const unread = new Map(
    files.map((file) => [file.path, file.problems.flatMap((problem) => problem.pages ?? [])]),
  );
  return rows.map((row) => {
    const { doc, title, label, kind, strength, retracted, metadata } = sourceOf(row);
    const language = row.language === "und" ? null : row.language;
    const unreadablePages = unread.get(row.file) ?? [];
    return {
      doc,
      title,
      source: label,
      kind,
      language,
      strength: Math.round(strength * 100),
      rating: row.rating,
      retracted,
      unreadablePages,
      authors: metadata.authors ?? [],
      year: metadata.year ?? null,
      venue: metadata.venue ?? null,
      doi: metadata.doi ?? null,
      corrected: row.corrected !== null,
    };
  });
}

export async function listKbs({ db }: ResearchContext): Promise<KbSummary[]> {
  const rows = await db.all<{ name: string; documents: number; updated_at: number }>(
    "SELECT name, updated_at, (SELECT COUNT(*) FROM kb_documents WHERE kb = kbs.id) AS documents FROM kbs ORDER BY name",
  );
  return rows.map(({ name, documents, updated_at }) => ({ name, documents, updatedAt: updated_at }));
}

/** With `text`, those whose name or metadata has each of its words. */
export async function listDocuments(
  { db }: ResearchContext,
  options: { kb?: string; limit?: number; offset?: number; text?: string } = {},
): Promise<KbDocument[]> {
  const kb = await requireKb(db, options.kb);
  if (!kb) return [];
  const page = [options.limit ?? 2 ** 31 - 1, options.offset ?? 0];
  const words = (options.text?.match(/\S+/g) ?? []).map((word) => `%${word.replace(/[!%_]/g, "!$&")}%`);
  const has =
    "AND LOWER(doc || COALESCE(catalogued, metadata) || COALESCE(corrected, '')) LIKE LOWER(?) ESCAPE '!' ";
  const sql = `SELECT * FROM kb_documents WHERE kb = ? ${has.repeat(words.length)}ORDER BY doc LIMIT ? OFFSET ?`;
  return describeDocuments(db, kb.id, await db.all<DocumentRow>(sql, [kb.id, ...words, ...page]));
}

/** What could not be read when it was last added. */
export async function listSkipped(
  { db }: ResearchContext,
  options: { kb?: string } = {},
): Promise<Skipped[]> {
  const kb = await requireKb(db, options.kb);
  const files = kb ? await knownFiles(db, kb.id, "with-problems") : [];
  return files.flatMap(({ path, problems }) => problems.map(({ reason }) => ({ path, reason })));
}

/** Takes out documents, or all that came from a file or folder, and rescores the claims that cited them. No file is touched. */
export async function removeDocuments(
  context: ResearchContext,
  options: { kb?: string; docs: readonly string[] },
): Promise<{ removed: number; rescored: number }> {
  const kb = await requireKb(context.db, options.kb);
  if (!kb) throw notFound(options.docs[0] ?? "");
  const removed = await writeKb(context.db, kb.id, async (tx) => {
    const files = await knownFiles(tx, kb.id);
    const rows = new Map((await documentsNamed(tx, kb.id, options.docs)).map((row) => [row.doc, row]));
    const records: DocumentRow[] = [];
    let total = 0;
    for (const doc of new Set(options.docs)) {
      const row = rows.get(doc);
      if (row && row.file !== doc) {
        records.push(row);
        continue;
      }
      const within = files.filter(
        ({ path }) => path === doc || (!row && doc !== "" && isWithin(path, resolve(doc))),
      );
      if (!(await dropUpload(tx, kb.id, doc)) && !row && within.length === 0) throw notFound(doc);
      for (const path of row ? [doc] : within.map((file) => file.path))
        total += await forgetFile(tx, kb.id, path);
    }
    await deleteDocuments(
      tx,
      kb.id,
      records.map((row) => row.id),
    );
    // A file that has lost a record no longer matches the knowledge base, so adding it again must read it.
    const touched = [...new Set(records.map((row) => row.file))].map((path) => [kb.id, path]);
    await tx.runMany("UPDATE kb_files SET stamp = '', hash = '' WHERE kb = ? AND path = ?", touched);
    return total + records.length;
  });
  return { removed, rescored: await refreshMapsOf(context, kb.name) };
}

export async function requireDocument(
  db: Database,
  { kb: name, doc }: { kb?: string; doc: string },
): Promise<[KbRow, DocumentRow]> {
  const kb = await requireKb(db, name);
  const rows = kb ? await documentsNamed(db, kb.id, [doc, resolve(doc)]) : [];
  const row = rows.find((each) => each.doc === doc) ?? rows[0];
  if (!kb || !row) throw notFound(doc);
  return [kb, row];
}

/** Null or empty leaves a field blank, whatever the document says. */
export interface Corrections {
  title?: string | null;
  authors?: string[] | null;
  year?: number | null;
  venue?: string | null;
  doi?: string | null;
  kind?: DocumentKind | null;
  retracted?: boolean;
}

function corrected(earlier: string | null, given: Corrections): string | null {
  const { kind, retracted, year } = given;
  const read = { ...metadataFrom({ ...given }), kind, retracted, year };
  if (given.doi && !read.doi)
    throw new CredenceError("bad-input", "That is no DOI. One looks like 10.1000/xyz123.");
  const fields = (Object.keys(given) as (keyof Corrections)[]).map((field) => [field, read[field] ?? null]);
  return fields.length > 0
    ? JSON.stringify({ ...JSON.parse(earlier ?? "{}"), ...Object.fromEntries(fields) })
    : earlier;
}

/**
 * The user's own word on a source, which lasts when it is read again. A `rating` is from 0 (never counts) to 5.
 * Null, for either, goes back to what the document says. The claims that cite it are rescored.
 */
export async function editDocument(
  context: ResearchContext,
  options: { kb?: string; doc: string; rating?: number | null; metadata?: Corrections | null },
): Promise<KbDocument> {
  const { db } = context;
  const [kb, row] = await requireDocument(db, options);
  const { rating = row.rating, metadata = {} } = options;
  if (rating !== null && !(Number.isInteger(rating) && rating >= 0 && rating <= 5))
    throw new CredenceError("bad-input", "A rating is a whole number from 0 to 5.");
  const edited = { ...row, rating, corrected: metadata && corrected(row.corrected, metadata) };
  await writeKb(db, kb.id, (tx) =>
    tx.run("UPDATE kb_documents SET rating = ?, corrected = ? WHERE id = ?", [
      rating,
      edited.corrected,
      row.id,
    ]),
  );
  await refreshMapsOf(context, kb.name);
  return (await describeDocuments(db, kb.id, [edited]))[0] as KbDocument;
}
