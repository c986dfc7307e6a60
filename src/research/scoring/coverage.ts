import { overlap, type Query } from "../kb/query.js";
import { type Passage, perDocument, statementsOf } from "../kb/retrieve.js";
import { ramp } from "./evidence.js";

/** The rank at which documents are taken to be mere neighbours. */
const BACKGROUND = 5;

/**
 * 0 to 1: how far the passages speak to a query at all, whichever way. The best one should hold its
 * words, ideally in one sentence, and stand out from the documents that are only on the same subject.
 */
export function coverageOf(query: Query, passages: readonly Passage[]): number {
  const ranked = perDocument(passages);
  const [best] = ranked;
  if (!best) return 0;
  const inSentence = Math.max(0, ...statementsOf(best).map((statement) => overlap(query, statement.terms)));
  const inPassage = overlap(query, best.around);
  const lead = best.score - (ranked[BACKGROUND]?.score ?? best.score * 0.6);
  const odds =
    best.semantic === null
      ? -5.3 + 3 * inPassage + 1.5 * inSentence + 3.6 * lead
      : -5.8 + 2.4 * inPassage + 1.5 * inSentence + 2.5 * lead + 2 * best.semantic;
  // Where many documents say the same thing, none stands out.
  return Math.max(1 / (1 + Math.exp(-odds)), 0.9 * ramp(inSentence, 0.7, 1));
}
