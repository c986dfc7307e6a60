import { isStopWord } from "../../text/similarity.js";
import { indexTerms } from "../kb/passages.js";
import { isGeneric, mentions, overlap } from "../kb/query.js";
import { type Case, type Evidence, headingOf } from "./evidence.js";
import type { Line } from "./excerpt.js";
import { missingNumbers, numberClash, numberTerms, type Quantity } from "./numbers.js";
import { withoutReferenceMarks } from "./reference-marks.js";
import { isSameSubject, type Thing } from "./subject.js";
import { viewpointOf } from "./viewpoint.js";

/** What a claim has that its source lacks. No model is needed to see it. */
export interface Shortfall {
  /** The things that the whole document never mentions, and those that it mentions only outside the excerpt. */
  absent: Thing[];
  apart: Thing[];
  /** Those that the excerpt does not bear out. */
  numbers: Quantity[];
  /** The phrase around them, if the rest of the claim is there. */
  phrase?: string;
}

/** The share of a claim's other words that a line must have for its figure to be the same figure. */
const SAME_STATEMENT = 0.6;
const MOST_WORDS = 0.6;

/** The stretch of unfound words around the place `at`. */
function phraseAround(text: string, at: number, found: ReadonlySet<string>): string {
  const words = [...text.matchAll(/\S+/g)];
  const isOpen = (index: number): boolean =>
    words[index] !== undefined &&
    indexTerms(words[index][0]).every((term) => !found.has(term) || isGeneric(term));
  const closes = (index: number): boolean => /[,;:]$/.test(words[index]?.[0] ?? "");
  let from = words.findLastIndex(({ index }) => index <= at);
  let to = from;
  while (isOpen(from - 1) && !closes(from - 1)) from--;
  while (isOpen(to + 1) && !closes(to)) to++;
  while (to > from && isStopWord(words[to]?.[0].toLowerCase() ?? "")) to--;
  return words
    .slice(from, to + 1)
    .join(" ")
    .replace(/^and |[,;:.]+$/g, "");
}

export function shortfallOf(
  { claim, things }: Case,
  excerpt: readonly Line[],
  vocabulary: ReadonlySet<string>,
): Shortfall {
  const said = excerpt
    .map(
      ({ passage, text }) => `${passage.source.title}. ${passage.source.label}. ${passage.section}. ${text}`,
    )
    .join(" ");
  const isIn = (known: ReadonlySet<string>, { terms }: Thing): boolean =>
    terms.every(
      (term) => known.has(term) || claim.concepts.some((each) => each.term === term && mentions(known, each)),
    );
  const absent = things.filter((thing) => !isIn(vocabulary, thing));
  const numbers = missingNumbers(
    claim.text,
    `${withoutReferenceMarks(said)} ${excerpt[0]?.passage.source.metadata.year}`,
  );
  const found = new Set(indexTerms(said));
  const [first] = [
    ...numbers.filter(({ kind }) => kind !== "word"),
    ...absent.filter(({ isName }) => isName),
    ...absent,
  ];
  const phrase =
    first && overlap(claim, found) >= 0.4 ? phraseAround(claim.text, first.start, found) : undefined;
  const apart = things.filter((thing) => !absent.includes(thing) && !isIn(found, thing));
  return { absent, apart, numbers, phrase };
}

/** Whether the excerpt has every name and number of the claim and most of its words, and the document all that it mentions. */
export function hasWordsOf(
  { claim, isCited }: Case,
  excerpt: readonly Line[],
  { absent, apart, numbers }: Shortfall,
): boolean {
  // Among many documents, a few sentences together have the words of almost anything.
  const terms = new Set(
    (isCited ? excerpt : excerpt.slice(0, 1)).flatMap((line) => [...line.terms, ...headingOf(line)]),
  );
  return (
    absent.length + numbers.length === 0 &&
    !apart.some(({ isName }) => isName) &&
    overlap(claim, terms) >= MOST_WORDS
  );
}

/** Opposition, if a line says what the claim does with another number. */
export function otherNumber(trial: Case, excerpt: readonly Line[]): Evidence | undefined {
  const numbers = numberTerms(trial.claim.text);
  if (numbers.size === 0) return undefined;
  const concepts = trial.claim.concepts.filter(({ term }) => !numbers.has(term));
  const worded = { ...trial.claim, concepts, weight: concepts.reduce((sum, { weight }) => sum + weight, 0) };
  const sentences = excerpt.map((line) => ({
    text: withoutReferenceMarks(line.text),
    match: overlap(worded, line.terms, headingOf(line), 0.8),
  }));
  const clash = numberClash(trial.claim.text, sentences);
  const line = excerpt[clash?.sentence ?? -1];
  if (!clash || !line || (sentences[clash.sentence]?.match ?? 0) < SAME_STATEMENT) return undefined;
  if (viewpointOf(line, line.passage) === "rejected" || !isSameSubject(trial.things, line, true))
    return undefined;
  return { lines: [line], support: 0, against: 0.9, number: { claimed: clash.claimed, found: clash.found } };
}
