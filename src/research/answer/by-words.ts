import { indexTerms } from "../kb/passages.js";
import { type Concept, mentions, overlap, type Query, queryOf } from "../kb/query.js";
import { behind, byMerit, type Candidate, type Trial, type WordMatch } from "./candidates.js";

/** With fewer telling words than this, a sentence that has them all is as likely to echo the question as to answer it. */
const SPECIFIC = 3;
/** What words alone can show, short of that. It keeps the completion score under 85. */
const UNSURE = 0.75;
/** A sentence with this much of the question is shown as a partial answer, with that as its confidence. */
const IN_PART = 0.4;
/** What follows these says what the words before them are: "languages: French", "a chunk consists of". */
const SPELLS_OUT =
  /: |\((?=[^()]*,)|\b(?:consist|compris|includ|contain|composed|namely|such as|defined as|means?\b|refers? to|which (?:is|are)\b|(?:is|are) (?:an?|the)\b|of \W?\d)/g;

/** A question puts these around its subject, and an answer has no need of them. */
const FRAME =
  /\bhow (?:many|much|long|large|big)\b|\bth(?:is|e) (?:paper|work|study|authors?)\b|\bdefined\b/gi;

export function withoutFrame(query: Query): Query {
  const terms = indexTerms(query.text.replace(FRAME, ""));
  const concepts = query.concepts.filter(({ term }) => terms.includes(term));
  return concepts.length > 0 ? queryOf(query.text, concepts) : query;
}

/** The fewer words a question has, the less it means to share them, and the more a sentence's form decides. */
function meritOf(telling: readonly Concept[], { statement: { text }, covered, form }: WordMatch): number {
  const spellsOut = [...text.matchAll(SPELLS_OUT)].map(({ index }) => {
    const before = text.slice(0, index).trim().split(/\s+/);
    const terms = new Set(indexTerms(before.slice(-3).join(" ")));
    const named = telling.filter((concept) => mentions(terms, concept)).length;
    // A definition opens with all that is asked about.
    return named === 0 ? 0 : named === telling.length && before.length <= 4 ? 2.5 : 1.2;
  });
  const own = /\b(?:we|our)\b/i.test(text) ? 0.5 : 0;
  return (telling.length >= SPECIFIC ? 3 : 1) * covered + form + own + Math.max(0, ...spellsOut);
}

/** Level 1: the matches as answers, best first. Shared words show that the answer is near, and form which sentence has it. */
export function judgeByWords(
  { asked, absent }: Trial,
  query: Query,
  matches: readonly WordMatch[],
): Candidate[] {
  const telling = query.concepts.filter(({ generic }) => !generic);
  const [surest, next] = matches.toSorted((a, b) => b.confidence - a.confidence);
  if (!surest) return [];
  const stands = telling.length >= SPECIFIC && surest.covered > 0.95 && (next?.confidence ?? 0) < UNSURE;
  const capped = matches.map((each) => ({
    ...each,
    confidence: Math.min(each.confidence, stands ? 1 : UNSURE),
  }));
  const fitting = capped.filter(({ fits, counts }) => fits && counts);
  const most = Math.max(0, ...fitting.map(({ covered }) => covered));
  if (asked.wanted === "statement" || most - absent / 2 < IN_PART) return capped;
  // Beside a sentence that has all of a specific question, one that has little of it is no rival.
  const least = telling.length >= SPECIFIC && most > 0.95 ? most * UNSURE : most / 3;
  const near = fitting.filter(
    ({ covered, statement }) => covered >= least && overlap(query, statement.terms) > 0,
  );
  const ranked = near.map((each) => ({ ...each, merit: meritOf(telling, each) })).sort(byMerit);
  const sure = Math.max(IN_PART, Math.min(UNSURE, surest.confidence));
  return [
    ...ranked.map((each) => ({
      ...each,
      confidence: Math.max(each.confidence, sure * behind(ranked[0] ?? each, each)),
    })),
    ...capped.filter((each) => !near.includes(each)),
  ];
}
