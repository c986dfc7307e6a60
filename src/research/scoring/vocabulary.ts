import type { Kb } from "../kb/open.js";
import { indexTerms } from "../kb/passages.js";
import type { Source } from "../kb/source.js";

const MAX_REMEMBERED = 50;
const remembered = new Map<string, Set<string>>();

/** Every term of a document, its authors' names among them. What a claim names beyond these, it did not get from there. */
export async function vocabularyOf(kb: Kb, { doc, version, reference }: Source): Promise<Set<string>> {
  const known = remembered.get(version);
  if (known) return known;
  const rows = await kb.context.db.all<{ heading: string; text: string }>(
    "SELECT heading, text FROM kb_documents d JOIN kb_passages p ON p.kb = d.kb AND p.document = d.id WHERE d.kb = ? AND d.doc = ?",
    [kb.id, doc],
  );
  const terms = new Set(indexTerms(reference));
  for (const { heading, text } of rows) for (const term of indexTerms(`${heading}\n${text}`)) terms.add(term);
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(version, terms);
  return terms;
}
