import type { ResearchContext } from "../context.js";
import type { KbDocument } from "../types.js";
import { describeDocuments, requireDocument } from "./manage.js";
import { isTable, type PassageText } from "./passages.js";
import { linkTo, sourceOf } from "./source.js";

/** A stretch of a document, as it was read. */
export interface DocumentText {
  document: KbDocument;
  /** Its address on the web, if it has one. */
  link: string | null;
  passages: (Omit<PassageText, "heading"> & { isTable: boolean })[];
  /** The place of the first of them among all of its passages, and how many those are. */
  offset: number;
  total: number;
  /** The place of the passage that has the quote. Null if it no longer stands in the document. */
  found: number | null;
}

export const PASSAGES_SHOWN = 200;

/** The passages from `offset` on, or else those around the quote. A quote that stands twice is taken from `page`. */
export async function readDocument(
  { db }: ResearchContext,
  options: { kb?: string; doc: string; quote?: string; page?: number; offset?: number },
): Promise<DocumentText> {
  const [kb, row] = await requireDocument(db, options);
  const own = "FROM kb_passages WHERE kb = ? AND document = ?";
  const countUpTo = async (id: number): Promise<number> =>
    (await db.get<{ n: number }>(`SELECT COUNT(*) AS n ${own} AND id < ?`, [kb.id, row.id, id]))?.n ?? 0;
  const quoted = options.quote
    ? await db.get<{ id: number }>(
        `SELECT id ${own} AND ${db.dialect === "sqlite" ? "instr" : "strpos"}(text, ?) > 0
         ORDER BY ABS(COALESCE(page, 0) - ?), id LIMIT 1`,
        [kb.id, row.id, options.quote, options.page ?? 0],
      )
    : undefined;
  const found = quoted ? await countUpTo(quoted.id) : null;
  const offset = options.offset ?? Math.max(0, (found ?? 0) - PASSAGES_SHOWN / 2);
  const passages = await db.all<Omit<PassageText, "heading">>(
    `SELECT page, section, text ${own} ORDER BY id LIMIT ${PASSAGES_SHOWN} OFFSET ?`,
    [kb.id, row.id, offset],
  );
  return {
    document: (await describeDocuments(db, kb.id, [row]))[0] as KbDocument,
    link: linkTo({ ...sourceOf(row), file: "" }, null),
    passages: passages.map((passage) => ({ ...passage, isTable: isTable(passage) })),
    offset,
    total: await countUpTo(Number.MAX_SAFE_INTEGER),
    found,
  };
}
