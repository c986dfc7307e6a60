import { resolve } from "node:path";
import { CredenceError } from "../../platform/errors.js";
import type { Queries } from "../../platform/store/database.js";
import type { ResearchContext } from "../context.js";
import { refreshMapsOf } from "../map/refresh.js";
import type { KbDocument, KbSummary, Skipped } from "../types.js";
import { forgetFile, knownFiles } from "./files.js";
import { requireKb } from "./open.js";
import { sourceOf } from "./source.js";
import { type DocumentRow, deleteDocuments, documentsNamed, writeKb } from "./store.js";
import { isWithin } from "./walk.js";

function notFound(doc: string): CredenceError {
  return new CredenceError(
    "not-found",
    `The knowledge base has no document "${doc}". \`credence kb list\` shows them.`,
  );
}

async function describe(db: Queries, kb: string, rows: readonly DocumentRow[]): Promise<KbDocument[]> {
  const files = await knownFiles(db, kb, "with-problems");
  const unread = new Map(
    files.map((file) => [file.path, file.problems.flatMap((problem) => problem.pages ?? [])]),
  );
  return rows.map((row) => {
    const { doc, title, label, kind, strength, retracted } = sourceOf(row);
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
    };
  });
}

export async function listKbs({ db }: ResearchContext): Promise<KbSummary[]> {
  const rows = await db.all<{ name: string; documents: number; updated_at: number }>(
    "SELECT name, updated_at, (SELECT COUNT(*) FROM kb_documents WHERE kb = kbs.id) AS documents FROM kbs ORDER BY name",
  );
  return rows.map(({ name, documents, updated_at }) => ({ name, documents, updatedAt: updated_at }));
}

export async function listDocuments(
  { db }: ResearchContext,
  options: { kb?: string; limit?: number; offset?: number } = {},
): Promise<KbDocument[]> {
  const kb = await requireKb(db, options.kb);
  if (!kb) return [];
  const page = [options.limit ?? 2 ** 31 - 1, options.offset ?? 0];
  const sql = "SELECT * FROM kb_documents WHERE kb = ? ORDER BY doc LIMIT ? OFFSET ?";
  return describe(db, kb.id, await db.all<DocumentRow>(sql, [kb.id, ...page]));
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
      if (!row && within.length === 0) throw notFound(doc);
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

/** The user's own view of a source, from 0 (never counts) to 5. Null goes back to judging it by its kind. */
export async function rateDocument(
  context: ResearchContext,
  options: { kb?: string; doc: string; rating: number | null },
): Promise<KbDocument> {
  const { db } = context;
  const { doc, rating } = options;
  if (rating !== null && !(Number.isInteger(rating) && rating >= 0 && rating <= 5))
    throw new CredenceError("bad-input", "A rating is a whole number from 0 to 5.");
  const kb = await requireKb(db, options.kb);
  const rows = kb ? await documentsNamed(db, kb.id, [doc, resolve(doc)]) : [];
  const row = rows.find((each) => each.doc === doc) ?? rows[0];
  if (!kb || !row) throw notFound(doc);
  await writeKb(db, kb.id, (tx) =>
    tx.run("UPDATE kb_documents SET rating = ? WHERE id = ?", [rating, row.id]),
  );
  await refreshMapsOf(context, kb.name);
  return (await describe(db, kb.id, [{ ...row, rating }]))[0] as KbDocument;
}
