import { distance } from "fastest-levenshtein";
import { isStopWord, words } from "../../text/similarity.js";
import type { Kb } from "../kb/open.js";
import { indexTerms, searchedText } from "../kb/passages.js";
import { type Concept, type Query, queryOf, rarity } from "../kb/query.js";
import { retrieve } from "../kb/retrieve.js";
import { synonymsIn } from "./synonyms.js";

/** Another way to say some of a query's terms. */
interface Rewording {
  terms: string[];
  as: string;
}

const BRACKETED = /\((\p{L}[\p{L}\d-]{1,9})[);,]/gu;
const MAX_SPELLINGS = 3;

/** The words before a bracket that its short form stands for: each of its letters is found in order, the first starting a word. */
function longForm(before: string, short: string): string | undefined {
  const letters = short.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  const text = before
    .trimEnd()
    .split(/\s+/)
    .slice(-(letters.length + 3))
    .join(" ")
    .toLowerCase();
  let at = text.length;
  for (let index = letters.length - 1; index >= 0; index--) {
    do at = at > 0 ? text.lastIndexOf(letters.charAt(index), at - 1) : -1;
    while (index === 0 && at > 0 && /[\p{L}\d]/u.test(text.charAt(at - 1)));
    if (at < 0) return undefined;
  }
  const found = text.slice(at);
  return found.length > letters.length * 2 && !/[.;()]/.test(found) ? found : undefined;
}

/** Each "long form (LF)" that a text defines. */
function abbreviationsIn(text: string): { short: string; long: string }[] {
  return [...text.matchAll(BRACKETED)].flatMap(({ 1: bracketed = "", index }) => {
    if (!/\p{Lu}.*[\p{Lu}\d]/u.test(bracketed)) return [];
    const short = bracketed.replace(/s$/, "");
    const long = longForm(text.slice(Math.max(0, index - 200), index), short);
    return long ? [{ short, long }] : [];
  });
}

/** Abbreviations that the knowledge base defines, in either direction, or that are the initials of the query's words. */
async function abbreviations(kb: Kb, query: Query): Promise<Rewording[]> {
  const asked = new Set(query.concepts.map((concept) => concept.term));
  const capitals = new Set(indexTerms((query.text.match(/\b\p{L}*\p{Lu}{2}[\p{L}\d]*/gu) ?? []).join(" ")));
  const shortOnes = query.concepts
    .filter((concept) => capitals.has(concept.term) && concept.frequency > 0)
    .slice(0, 4);
  const defined = [];
  for (const concepts of [query.concepts, ...shortOnes.map((concept) => [concept])]) {
    const passages = await retrieve(kb, queryOf(query.text, concepts), 15);
    defined.push(...passages.flatMap((passage) => abbreviationsIn(searchedText(passage))));
  }
  const found = defined.flatMap(({ short, long }) => [
    { terms: indexTerms(long), as: short },
    { terms: indexTerms(short), as: long },
  ]);
  const named = words(query.text)
    .filter((word) => !isStopWord(word))
    .slice(0, 30);
  for (const length of [3, 4, 5]) {
    for (let start = 0; start + length <= named.length; start++) {
      const run = named.slice(start, start + length);
      const initials = run
        .map((word) => word.charAt(0))
        .join("")
        .toUpperCase();
      const [term] = indexTerms(initials);
      if (!term || (await kb.frequency(term)) === 0) continue;
      // Initials can be chance. They count only in capitals, in a passage that has the rest of the question.
      const rest = query.concepts.filter((concept) => !concept.generic && !run.includes(concept.word));
      const [best] = rest.length > 0 ? await retrieve(kb, queryOf(query.text, rest), 3, [term]) : [];
      if (best && best.lexical > 0.6 && best.text.includes(initials))
        found.push({ terms: indexTerms(run.join(" ")), as: initials });
    }
  }
  return found.filter(({ terms }) => terms.length > 0 && terms.every((term) => asked.has(term)));
}

/** Slips of the keyboard, British and American spellings, and relatives that stemming misses. */
async function spellings(kb: Kb, { term, frequency }: Concept): Promise<Rewording[]> {
  if (term.length < 5 || /\d/.test(term) || frequency > 2) return [];
  const american = (word: string): string =>
    word
      .replace(/[ao]e/g, "e")
      .replace(/our/g, "or")
      .replace(/([iy])z/g, "$1s")
      .replace(/is$/, "");
  const slips = frequency > 0 || term.length < 6 ? 0 : term.length < 10 ? 1 : 2;
  const isRelative = (a: string, b: string): boolean =>
    a.length >= 6 && b.startsWith(a) && b.length - a.length <= 3;
  const letters = (word: string): string => [...word].sort().join("");
  const isSwap = (other: string): boolean => distance(term, other) === 2 && letters(term) === letters(other);
  const known = await kb.index.vocabulary(kb.context.db, term.slice(0, 2));
  return known
    .filter(
      (other) =>
        other !== term &&
        (distance(american(term), american(other)) <= slips ||
          (slips > 0 && isSwap(other)) ||
          isRelative(term, other) ||
          isRelative(other, term)),
    )
    .sort((a, b) => distance(term, a) - distance(term, b))
    .slice(0, MAX_SPELLINGS)
    .map((other) => ({ terms: [term], as: other }));
}

/** The query, with each concept also known by the other names that this knowledge base has for it. */
export async function withVariants(kb: Kb, query: Query): Promise<Query> {
  if (kb.passages === 0) return query;
  const asked = new Set(query.concepts.map((concept) => concept.term));
  const synonyms = synonymsIn(asked).flatMap(({ terms, others }) => others.map((as) => ({ terms, as })));
  const phrases = [...(await abbreviations(kb, query)), ...synonyms];
  const concepts: Concept[] = [];
  for (const concept of query.concepts) {
    const options = [
      ...phrases
        .filter(({ terms }) => terms.includes(concept.term))
        .map(({ as }) => [as, indexTerms(as)] as const),
      ...(concept.generic ? [] : await spellings(kb, concept)).map(({ as }) => [`${as}*`, [as]] as const),
    ];
    const known = new Map<string, [alias: string, terms: string[]]>();
    let { frequency } = concept;
    for (const [alias, terms] of options) {
      if (terms.length === 0 || terms.includes(concept.term)) continue;
      const found = await kb.index.count(kb.context.db, terms);
      if (found > 0) known.set(terms.join(" "), [alias, [...terms]]);
      frequency = Math.max(frequency, found);
    }
    const aliases = [...known.values()].map(([alias]) => alias);
    const variants = [...known.values()].map(([, terms]) => terms);
    const weight = (concept.weight * rarity(kb, frequency)) / rarity(kb, concept.frequency);
    concepts.push({ ...concept, variants, aliases, frequency, weight });
  }
  return queryOf(query.text, concepts, query.vector);
}
