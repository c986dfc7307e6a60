import { isStopWord, stem, words } from "../../text/similarity.js";
import type { Kb } from "./open.js";
import { indexTerms } from "./passages.js";

export interface Concept {
  term: string;
  /** As the user spelled it. */
  word: string;
  weight: number;
  /** How many passages hold the term. */
  frequency: number;
  /** A word such as "effect" or "use", which frames a question without being its subject. */
  generic: boolean;
  /** Other ways to say it. Each is a set of terms that must all be there. */
  variants: string[][];
  /** The same, as they are spelled. */
  aliases?: string[];
}

export interface Query {
  text: string;
  concepts: Concept[];
  /** The sum of the concepts' weights. */
  weight: number;
  vector?: Float32Array;
}

const MAX_CONCEPTS = 64;
const GENERIC_WEIGHT = 0.4;
/** In a handful of notes the main subject is on every page. Imagined other pages keep it from weighing nothing. */
const IMAGINED_PASSAGES = 100;

const GENERIC = new Set(
  `according across actually affect against almost already always among anything approach around aspect associated
  available bad based become benefit best better between big build built cause certain change come common compare concern
  consequence consider contain contribute create current deal depend describe difference different discuss document done effect
  effective either especially ever every everything evidence exactly example exist explain factor find finding found
  get give go good great handle happen help impact important include influence involve issue key kind know known large lead learn
  less like likely link literature long look made main major make many matter mean mention method much need never new note
  often one overall paper people per play possible problem propose provide really reason recommend regarding relate relation
  relationship report research result role said say see seem several show shown significant since something source
  still studied study suggest take tell thing think thus true try type typical under upon use useful usually versus via vs
  want way well whether within without work worse worth yet`
    .split(/\s+/)
    .map(stem),
);

export function isGeneric(term: string): boolean {
  return GENERIC.has(term);
}

export function rarity(kb: Kb, frequency: number): number {
  return Math.log(1 + (kb.passages + IMAGINED_PASSAGES) / (frequency + 1));
}

export function queryOf(text: string, concepts: Concept[], vector?: Float32Array): Query {
  return { text, concepts, vector, weight: concepts.reduce((sum, concept) => sum + concept.weight, 0) };
}

export async function parseQuery(kb: Kb, text: string): Promise<Query> {
  const spellings = new Map<string, string>();
  for (const word of words(text)) {
    const [term] = isStopWord(word) ? [] : indexTerms(word);
    if (term && !spellings.has(term) && spellings.size < MAX_CONCEPTS) spellings.set(term, word);
  }
  const concepts: Concept[] = [];
  for (const [term, word] of spellings) {
    const frequency = await kb.frequency(term);
    const generic = isGeneric(term);
    const weight = rarity(kb, frequency) * (generic ? GENERIC_WEIGHT : 1);
    concepts.push({ term, word, weight, frequency, generic, variants: [] });
  }
  return queryOf(text, concepts, kb.vectors && (await kb.context.local?.embedder.embed(text)));
}

export function mentions(terms: { has(term: string): boolean }, concept: Concept): boolean {
  return (
    terms.has(concept.term) || concept.variants.some((variant) => variant.every((term) => terms.has(term)))
  );
}

/** The share of the query's weight that is in `terms`, with `credit` for what is only in the text `around`. */
export function overlap(
  query: Query,
  terms: { has(term: string): boolean },
  around?: { has(term: string): boolean },
  credit = 0.5,
): number {
  let found = 0;
  for (const concept of query.concepts) {
    if (mentions(terms, concept)) found += concept.weight;
    else if (around && mentions(around, concept)) found += concept.weight * credit;
  }
  return query.weight > 0 ? found / query.weight : 0;
}
