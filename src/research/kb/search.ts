import { judgingLevel, type ResearchContext } from "../context.js";
import { cleanText } from "../input.js";
import type { SearchHit, SearchResult } from "../types.js";
import { openKb, requireKb } from "./open.js";
import { overlap, parseQuery, type Query } from "./query.js";
import { type Passage, perDocument, retrieve, statementsOf } from "./retrieve.js";

export const MAX_HITS = 1000;
const MAX_POOL = 5000;
/** Every passage is nearest to something. With no word in common, one below this is no hit. */
const UNRELATED = 0.25;

function hitOf(query: Query, passage: Passage): SearchHit {
  const [best] = statementsOf(passage).toSorted((a, b) => overlap(query, b.terms) - overlap(query, a.terms));
  const { doc, title, label } = passage.source;
  const score = Math.round(passage.score * 1e4) / 1e4;
  return { doc, score, quote: best?.text ?? passage.text, title, source: label, page: passage.page };
}

/** The best passage of each matching document, best first. */
export async function searchKb(
  context: ResearchContext,
  options: { kb?: string; query: string; limit?: number },
): Promise<SearchResult> {
  const text = cleanText(options.query, "query");
  const limit = Math.min(options.limit ?? 10, MAX_HITS);
  await requireKb(context.db, options.kb);
  const kb = await openKb(context, options.kb);
  const query = await parseQuery(kb, text);
  // A long document can fill the pool alone, so the pool grows until it holds enough documents.
  for (let pool = Math.max(40, limit * 2); ; pool *= 5) {
    const passages = (await retrieve(kb, query, pool)).filter(
      (p) => p.lexical > 0 || (p.semantic ?? 0) >= UNRELATED,
    );
    const best = perDocument(passages);
    if (best.length < limit && passages.length >= pool && pool < MAX_POOL) continue;
    return {
      hits: best.slice(0, limit).map((passage) => hitOf(query, passage)),
      level: judgingLevel(context),
    };
  }
}
