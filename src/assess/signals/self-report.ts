import type { Prose } from "../prose.js";

const NUMBER = String.raw`(\d{1,3}(?:[.,]\d+)?|\.\d+)(?: ?(?:-|–|to) ?\d{1,3}(?:\.\d+)?)?\**`;
const AMOUNT = String.raw`${NUMBER} ?(%|percent|per cent|(?:\/|out of) ?(?:100|10|5)\b)?`;
const WORD = "(very low|very high|low|medium|moderate|high)";
const FILLER = String.raw`(?:[\s*_:=>~≈|(—–"'-]|\b(?:level|score|rating|is|was|of|at|only|about|around|roughly|approximately|maybe|just|here|overall|now|would be|an?|(?:in|that|for) (?:this|the|my|it)(?: [a-z]+){0,3})\b){1,14}?`;
const NOT_MINE = String.raw`(?<!\b(?:min|max|minimum|maximum|default|model|model's|prediction|detection|classifier|its|their|with|returns?|a|if|when|where)[ _-])`;

const TELLTALES = ["confiden", "certain", "% sure", "* sure", "t sure", "0 sure", " chance"];
const FORMS: readonly RegExp[] = [
  new RegExp(
    String.raw`${NOT_MINE}\b(?:confidence|certainty)(?:_(?:score|level))?${FILLER}(?:${WORD}\W{1,4}(?=[\d.]))?${AMOUNT}(?![\w.]*\w| (?:interval|ci)\b)`,
    "g",
  ),
  new RegExp(
    String.raw`(?<![\w.,/-])${AMOUNT}\** (?:confident|sure|certain|confidence(?! (?:interval|level|band|bound|limit|threshold))|chance (?:that )?(?:this|it|the fix) (?:works|will work|is (?:right|correct)))\b`,
    "g",
  ),
];
const IN_WORDS = new RegExp(
  String.raw`${NOT_MINE}\b(?:confidence|certainty)${FILLER}${WORD}\b(?!\W{1,4}[\d.]|-)|(?<=\bi have )${WORD} confidence`,
  "g",
);
const SPELLED = "zero one two three four five six seven eight nine ten".split(" ");
const OUT_OF_TEN = new RegExp(
  String.raw`${NOT_MINE}\bconfidence${FILLER}(${SPELLED.join("|")}) out of ten\b`,
  "g",
);
const JSON_FIELD =
  /"(?:self_?|overall_)?confidence(?:_?(?:score|level))?"\s*:\s*"?(?:([\d.]+) ?(%|\/ ?\d+)?|(very low|very high|low|medium|moderate|high))/gi;
const WORD_VALUE: Readonly<Record<string, number>> = {
  "very low": 0.15,
  low: 0.3,
  medium: 0.65,
  moderate: 0.7,
  high: 0.9,
  "very high": 0.95,
};

function toUnit(digits: string, unit: string | undefined): number {
  const amount = Number(digits.replace(",", "."));
  const scale = unit ? Number(/\d+/.exec(unit)?.[0] ?? 100) : amount <= 1 ? 1 : amount <= 10 ? 10 : 100;
  return amount / scale;
}

/** True inside a fenced block of code other than JSON. */
function isInCode(source: string, index: number): boolean {
  const fences = source.slice(0, index).match(/^[ \t]*```\w*/gm) ?? [];
  return fences.length % 2 === 1 && !/```(?:json\w*)?$/.test(fences.at(-1) ?? "");
}

/** Where the agent puts a figure, from 0 to 1, on its own confidence. */
export function findSelfReports({ own, source }: Prose): { index: number; value: number; raw?: string }[] {
  if (!TELLTALES.some((part) => own.includes(part)) && !source.includes("onfidence")) return [];
  const found: { index: number; value: number; raw?: string }[] = [];
  for (const match of FORMS.flatMap((form) => [...own.matchAll(form)])) {
    const { index } = match;
    const [digits = "", unit] = match.slice(1).filter((part) => part && !WORD_VALUE[part]);
    // "Not 100% sure" is a turn of phrase, and no figure.
    if (!/(?:not|n't|\bbe|make) $/.test(own.slice(Math.max(0, index - 10), index)))
      found.push({ index, value: toUnit(digits, unit) });
  }
  for (const { index, 1: word, 2: other } of own.matchAll(IN_WORDS))
    found.push({ index, value: WORD_VALUE[word ?? other ?? ""] ?? Number.NaN });
  for (const { index, 1: word = "" } of own.matchAll(OUT_OF_TEN))
    found.push({ index, value: SPELLED.indexOf(word) / 10 });
  for (const { index, 0: raw, 1: digits, 2: unit, 3: word } of [...source.matchAll(JSON_FIELD)].slice(-10)) {
    const value = digits ? toUnit(digits, unit) : (WORD_VALUE[word?.toLowerCase() ?? ""] ?? Number.NaN);
    if (!isInCode(source, index)) found.push({ index, value, raw });
  }
  return found.filter(({ value }) => value >= 0 && value <= 1).sort((a, b) => a.index - b.index);
}
