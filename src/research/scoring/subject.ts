import { indexTerms } from "../kb/passages.js";
import { isGeneric } from "../kb/query.js";
import { statementsOf } from "../kb/retrieve.js";
import type { Line } from "./excerpt.js";
import { isFiniteVerb, tagWords, type Word } from "./grammar.js";

/** A word of a claim that stands for something: a noun, a name or a date. Unlike a verb, it is seldom reworded. */
export interface Thing extends Pick<Word, "start" | "end"> {
  terms: string[];
  isName: boolean;
  /** It comes before the verb. */
  isSubject: boolean;
}

export const POINTS_BACK = /^(?:It|Its|They|Their|This|These|He|She)\b/;

export function thingsIn(text: string): Thing[] {
  const words = tagWords(text.slice(0, 1000));
  const verb = words.findIndex(
    (_, at) => at > 0 && isFiniteVerb(words, at) && !/^(?:who|which|that)$/.test(words[at - 1]?.text ?? ""),
  );
  const comma = words.findLastIndex(({ after }, at) => at < verb - 1 && after.includes(","));
  return words.flatMap(({ start, end, tags }, at) => {
    const own = text.slice(start, end);
    const isName = at > 0 ? /^\p{Lu}|\p{L}\d/u.test(own) : /.\p{Lu}|\p{L}\d/u.test(own);
    const terms = indexTerms(own).filter((term) => !/^\d/.test(term) && (isName || !isGeneric(term)));
    const isThing = (isName || at === 0 || tags.has("Noun") || tags.has("Date")) && !tags.has("Pronoun");
    return isThing && terms.length > 0
      ? { start, end, terms, isName, isSubject: at > comma && at < Math.max(1, verb) }
      : [];
  });
}

/** Whether a sentence says what its authors did, and not what they found. */
export function isOwnWork(text: string): boolean {
  return (
    /\b(?:[Ww]e|[Oo]ur)\b/.test(text) &&
    !/\b(?:f[io]u?nd|show|observ|conclud|demonstrat|suggest|indicat)/.test(text)
  );
}

/** Whether a claim is about its own paper's work, or leaves open what it is about. Another paper cannot dispute that. */
export function isLocal(text: string, things: readonly Thing[]): boolean {
  if (/\b(?:[Ww]e|[Oo]ur|[Tt]he authors)\b/.test(text) || POINTS_BACK.test(text)) return true;
  return /^The\b.*\d/.test(text) && !things.some(({ isName }) => isName);
}

/**
 * Whether a line speaks of what the claim does. Entailment models, and figures, set any two statements of one
 * shape against each other, though one be about Dynamo and the other about Bigtable.
 */
export function isSameSubject(things: readonly Thing[], line: Line, exactly = false): boolean {
  const { passage, terms, text, start } = line;
  const before = POINTS_BACK.test(text)
    ? statementsOf(passage).findLast((other) => other.start < start)?.terms
    : undefined;
  const heading = new Set(
    indexTerms(`${passage.source.title} ${passage.source.label} ${passage.section ?? ""}`),
  );
  const inLine = (thing: Thing): boolean => thing.terms.some((term) => terms.has(term) || before?.has(term));
  const isSaid = (thing: Thing): boolean => inLine(thing) || thing.terms.some((term) => heading.has(term));
  const subject = things.filter(({ isSubject }) => isSubject);
  if (subject.length === 0 || subject.every(inLine)) return true;
  const known = new Set([...heading, ...things.flatMap((thing) => thing.terms)]);
  const namesAnother = thingsIn(text).some(
    (thing) => thing.isSubject && thing.isName && !thing.terms.some((term) => known.has(term)),
  );
  const names = subject.filter(({ isName }) => isName);
  if (exactly) return subject.every(isSaid) && !namesAnother;
  return names.length > 0
    ? names.some(inLine) || (names.some(isSaid) && !namesAnother)
    : subject.some(isSaid);
}
