import { indexTerms } from "../kb/passages.js";

/** A number as a text states it. */
export interface Quantity {
  /** As written, with its scale or per cent sign: `81.1M`. */
  text: string;
  start: number;
  value: number;
  /** The value without its scale, as a table whose header names the scale would give it. */
  figure: number;
  /** The worth of its last digit. */
  step: number;
  kind: "percent" | "year" | "word" | "other";
  bound: "exactly" | "about" | "over" | "under";
}

const NAMES =
  `two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety`.split(/\s+/);
const SPELLED = new Map(NAMES.map((name, index) => [name, index <= 18 ? index + 2 : (index - 16) * 10]));
const SCALES: Readonly<Record<string, number>> = {
  hundred: 1e2,
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  b: 1e9,
  bn: 1e9,
  billion: 1e9,
  trillion: 1e12,
};
/** A figure stands alone: the digits in a name, such as p53 or IL-6, are part of a word. */
const QUANTITY = new RegExp(
  String.raw`(?:(?<![\p{L}\d.^]|\p{L}-)(?<sign>(?<![^\s(])[-−])?(?<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,30})(?:[.·]\d{1,30})?|\.\d{1,30})` +
    String.raw`(?:(?: ?[x×] ?10\^|[eE](?=[-−+]\d))(?<exponent>[-−+]?\d{1,3})|\^(?<power>[-−]?\d{1,3}))?` +
    String.raw`|\b(?<name>${NAMES.map((name) => `[${name[0]}${name[0]?.toUpperCase()}]${name.slice(1)}`).join("|")}|[Oo]ne(?= (?:hundred|thousand|[mb]illion|per ?cent)))(?:-(?<ones>one|${NAMES.slice(0, 8).join("|")}))?\b)` +
    String.raw`(?<scale>(?:[kKMB]|bn|(?<=[$£€][\d.,]{1,12})m|\s?(?:hundred|thousand|[MmBb]illion|trillion))(?![\p{L}\d]))?(?<percent>\s?%|\sper ?cent\b)?`,
  "gu",
);
const BOUNDS = [
  [
    "over",
    /(?:\b(?:over|above|(?:more|greater|higher|longer) than|at least|exceed(?:s|ing|ed)?|upwards of)|[>≥])\W{0,3}$/i,
  ],
  ["under", /(?:\b(?:under|below|(?:less|fewer|lower) than|at most|up to)|[<≤])\W{0,3}$/i],
  [
    "about",
    /(?:\b(?:about|around|nearly|almost|roughly|approximately|some|close to|estimated|circa)|[~≈])\W{0,3}$/i,
  ],
] as const;
const ROUGHLY = 0.1;
const NEIGHBOURS = 4;

export function quantitiesIn(text: string): Quantity[] {
  return [...text.matchAll(QUANTITY)].map(({ 0: whole, index: start, groups = {} }) => {
    const { sign, digits, exponent, power, name, ones, scale, percent } = groups;
    const signed = (part = "0"): number => Number(part.replace("−", "-"));
    const plain = digits?.replaceAll(",", "").replace("·", ".") ?? "";
    const named = (SPELLED.get(name?.toLowerCase() ?? "") ?? 1) + (ones ? (SPELLED.get(ones) ?? 1) : 0);
    const figure = (sign ? -1 : 1) * (digits ? Number(plain) ** signed(power ?? "1") : named);
    const times = (SCALES[scale?.trim().toLowerCase() ?? ""] ?? 1) * 10 ** signed(exponent);
    const isYear = /^(?:1[5-9]|20)\d\d$/.test(whole);
    const lead = text.slice(Math.max(0, start - 20), start);
    return {
      text: whole,
      start,
      value: figure * times,
      figure,
      step: power ? Math.abs(figure) / 1e6 : 10 ** -(plain.split(".")[1]?.length ?? 0) * times,
      kind: percent ? "percent" : isYear ? "year" : digits || scale ? "other" : "word",
      bound: (isYear ? undefined : BOUNDS.find(([, words]) => words.test(lead))?.[0]) ?? "exactly",
    };
  });
}

/** Whether a source's number makes the claim's true: the same, rounded, or within what "about" or "over" allows. */
export function bearsOut(found: Quantity, claimed: Quantity): boolean {
  const gap = found.value - claimed.value;
  const near = (share: number): boolean => Math.abs(gap) <= Math.abs(claimed.value) * share;
  if (near(1e-9) || (found.figure === found.value && found.figure === claimed.figure)) return true;
  if ((found.kind === "percent") !== (claimed.kind === "percent") || claimed.kind === "year") return false;
  if (claimed.bound === "over") return gap > 0 && near(1);
  if (claimed.bound === "under") return gap < 0 && near(0.5);
  if (claimed.bound === "about" && near(ROUGHLY)) return true;
  return Math.abs(gap) < claimed.step / 2 && near(ROUGHLY / 2);
}

/** The terms of a text that belong to its numbers. They are compared as values, and not as words. */
export function numberTerms(text: string): Set<string> {
  return new Set(quantitiesIn(text).flatMap((quantity) => indexTerms(quantity.text)));
}

/** The values in a text, so that "1,200", "1200" and "1.2k" are one, as are "six" and "6". */
export function numbersIn(text: string): Set<number> {
  return new Set(quantitiesIn(text).map(({ value }) => value));
}

/** The numbers of `claim` that nothing in `passage` bears out. */
export function missingNumbers(claim: string, passage: string): Quantity[] {
  const wanted = quantitiesIn(claim);
  const known = wanted.length > 0 ? quantitiesIn(passage) : [];
  return wanted.filter((claimed) => !known.some((found) => bearsOut(found, claimed)));
}

/** The terms around a number, the nearest weighing most. Those after it name what it counts. */
function surroundings(text: string, { start, text: own }: Quantity): Map<string, number> {
  const termsOf = (part: string): string[] => indexTerms(part).filter((term) => !/^\d/.test(term));
  const before = termsOf(text.slice(Math.max(0, start - 120), start)).reverse();
  const after = termsOf(text.slice(start + own.length, start + own.length + 120));
  const weights = new Map<string, number>();
  for (const [side, first] of [
    [before, 0.8],
    [after, 1],
  ] as const) {
    side.slice(0, NEIGHBOURS).forEach((term, at) => {
      weights.set(term, Math.max(weights.get(term) ?? 0, first / (1 + at / 2)));
    });
  }
  return weights;
}

export interface NumberClash {
  claimed: string;
  found: string;
  /** Which of the sentences has it. */
  sentence: number;
}

/** What a number counts, if a word follows it at once. */
function unitOf(text: string, { start, text: own, kind }: Quantity): string | undefined {
  const [, word = ""] =
    /^[\s-]?(\p{L}+)/u.exec(text.slice(start + own.length, start + own.length + 40)) ?? [];
  return kind === "percent" || kind === "year" ? undefined : indexTerms(word)[0];
}

/** Whether the two cannot both be true of one thing. "Over 40" and "43" can. */
function isAtOdds(found: Quantity, claimed: Quantity): boolean {
  const sort = ({ kind }: Quantity): string => (kind === "word" ? "other" : kind);
  const allows = (bounded: Quantity, other: Quantity): boolean =>
    (bounded.bound === "over" && other.value > bounded.value) ||
    (bounded.bound === "under" && other.value < bounded.value) ||
    (bounded.bound === "about" && bearsOut(other, bounded));
  return sort(found) === sort(claimed) && !allows(found, claimed) && !allows(claimed, found);
}

/**
 * A number of the claim in whose place the sentences have another. The place decides, since a paper on 81.1M
 * articles may well mention 8.1M of something else. `match` is the share of the claim's words that a sentence has.
 */
export function numberClash(
  claim: string,
  sentences: readonly { text: string; match: number }[],
): NumberClash | undefined {
  const claims = quantitiesIn(claim);
  for (const claimed of claims) {
    const [wanted, unit] = [surroundings(claim, claimed), unitOf(claim, claimed)];
    const total = [...wanted.values()].reduce((sum, weight) => sum + weight, 0);
    const candidates = sentences
      .flatMap(({ text, match }, sentence) =>
        quantitiesIn(text).map((found) => {
          const [around, own] = [surroundings(text, found), unitOf(text, found)];
          let shared = 0;
          for (const [term, weight] of around) shared += Math.min(weight, wanted.get(term) ?? 0);
          const countsAlike = !unit || !own || around.has(unit) || wanted.has(own);
          return {
            found,
            sentence,
            countsAlike,
            near: shared / (total || 1),
            fit: shared / (total || 1) + match,
          };
        }),
      )
      .sort((a, b) => b.fit - a.fit);
    const same = candidates.find(({ found }) => bearsOut(found, claimed));
    const rival = candidates.find(
      ({ found, countsAlike }) =>
        countsAlike && isAtOdds(found, claimed) && !claims.some((own) => bearsOut(found, own)),
    );
    if (rival && rival.near >= 0.2 && rival.fit >= (same?.fit ?? 0) + 0.3)
      return { claimed: claimed.text, found: rival.found.text, sentence: rival.sentence };
  }
  return undefined;
}
