import type { ResearchContext } from "../context.js";
import { toBibtex } from "../documents/bibtex-export.js";
import { requireKb } from "./open.js";
import { type Source, sourceOf } from "./source.js";
import { type DocumentRow, documentsNamed } from "./store.js";

/** The documents of a knowledge base, or those of `docs` that it still has. */
export async function listSources(
  { db }: ResearchContext,
  options: { kb?: string; docs?: readonly string[] },
): Promise<Source[]> {
  const kb = await requireKb(db, options.kb);
  if (!kb) return [];
  const rows = options.docs
    ? await documentsNamed(db, kb.id, options.docs)
    : await db.all<DocumentRow>("SELECT * FROM kb_documents WHERE kb = ? ORDER BY doc", [kb.id]);
  return rows.map(sourceOf);
}

export async function exportReferences(
  context: ResearchContext,
  options: { kb?: string; docs?: readonly string[] },
): Promise<string> {
  return toBibtex(await listSources(context, options));
}
