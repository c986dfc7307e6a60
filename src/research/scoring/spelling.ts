import { indexTerms } from "../kb/passages.js";
import type { Query } from "../kb/query.js";

/** Each is tried both ways. Three letters must come before it, which leaves "prise" and "four" alone. */
const ENDINGS: readonly (readonly [british: string, american: string, rest: string])[] = [
  ["is", "iz", "(?:e[dsr]?|ers|ing|ations?)"],
  ["ys", "yz", "(?:e[ds]?|ing)"],
  ["our", "or", "(?:s|ed|ing|al|able|hoods?)?"],
  ["tre", "ter", "s?"],
  ["ll", "l", "(?:ed|ing|ers?)"],
];
const SWAPS = ENDINGS.flatMap(([british, american, rest]) =>
  [
    [british, american],
    [american, british],
  ].map(([from, to = ""]) => [new RegExp(`(?<=^\\p{L}{3,})${from}(?=${rest}$)`, "u"), to] as const),
);

/** The query, with each word's British or American twin as another way to say it. */
export function withSpellings(query: Query): Query {
  const concepts = query.concepts.map((concept) => {
    const twins = SWAPS.flatMap(([form, to]) =>
      form.test(concept.word) ? indexTerms(concept.word.replace(form, to)) : [],
    );
    const variants = twins.filter((term) => term !== concept.term).map((term) => [term]);
    return { ...concept, variants: [...concept.variants, ...variants] };
  });
  return { ...query, concepts };
}
