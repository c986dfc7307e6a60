import type { Query } from "../kb/query.js";
import type { Candidate, WordMatch } from "./candidates.js";

/** With fewer telling words than this, a sentence that has them all is as likely to echo the question as to answer it. */
const SPECIFIC = 3;
/** What words alone can show, short of that. It keeps the completion score under 85. */
const UNSURE = 0.75;
const NEARLY = 0.6;

/** Level 1: the matches as answers, best first. An open question is one that any kind of thing might answer. */
export function judgeByWords(
  { concepts }: Query,
  matches: readonly WordMatch[],
  isOpen: boolean,
): Candidate[] {
  const isSpecific = concepts.filter(({ generic }) => !generic).length >= SPECIFIC;
  const [surest, next] = matches.toSorted((a, b) => b.confidence - a.confidence);
  if (!surest) return [];
  const stands = isSpecific && surest.covered > 0.95 && (next?.confidence ?? 0) < UNSURE;
  const capped = (match: WordMatch): Candidate => ({
    ...match,
    confidence: Math.min(match.confidence, stands ? 1 : UNSURE),
  });
  // For a vague question, the sentence that looks most like an answer leads, if it has most of the words.
  const lead =
    isSpecific || !isOpen
      ? undefined
      : matches.find(({ fits, covered }) => fits && covered >= NEARLY * surest.covered);
  if (!lead) return matches.map(capped);
  return [{ ...lead, confidence: surest.confidence }, ...matches.filter((match) => match !== lead)].map(
    capped,
  );
}
