import { indexTerms } from "../kb/passages.js";

/** The kind of thing that a question asks for. A `statement` is a yes-or-no question, or a sentence to check. */
export type Wanted =
  "count" | "quantity" | "duration" | "date" | "person" | "reason" | "statement" | "anything";

/** What a question asks, as far as its form says. */
export interface Asked {
  /** The question as the documents' authors would put it to themselves. */
  text: string;
  wanted: Wanted;
  /** The terms of what is counted: "engineers" in "How many engineers built it?". */
  counted: string[];
  /** The names in it, as they are spelled. An answer must be about these. */
  names: string[];
}

const FORMS: readonly (readonly [RegExp, Wanted])[] = [
  [/\bhow many\b/i, "count"],
  [/\bhow (?:long|much time)\b.*\b(?:take|last|wait|train\w*|run)\b/i, "duration"],
  [
    /\bhow (?:much|long|large|big|often|old|fast|far|high|heavy|accurate)\b|\bwhat (?:(?:is|was|are|were) (?:\S+ ){1,3}?)?(?:size|number|percent(?:age)?|share|fraction|proportion|price|rate|score|accuracy)\b/i,
    "quantity",
  ],
  [/^when (?:was|were|did|will)\b|\b(?:what|which) (?:year|date|month|day)\b/i, "date"],
  [/^(?:who|by whom)\b/i, "person"],
  [/^why\b/i, "reason"],
  [/^(?:(?:\S+ ){0,2}|.*, )(?:what|which|how|where|when|who|whose|whom)\b/i, "anything"],
];
const NUMBER =
  /(?<![\p{L}\d]|\p{L}-|(?:Table|Figure|Section|Fig\.|§) ?)(?!(?:19|20)\d\d[a-z]?[).,;])\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|half|twice|(?:dozen|hundred|thousand|million|billion|decade)s?|a (?:single|third|quarter)|daily|weekly|monthly|yearly)\b/giu;
const DATE =
  /\b(?:1\d|20)\d\ds?\b|\b(?:January|February|March|April|May|June|July|August|September|October|November|December|century|ago)\b/;
const DURATION =
  /\b(?:(?:milli)?seconds?|minutes?|hours?|days?|weeks?|months?|years?|decades?)\b|\d ?(?:m?s|h|min)\b/i;
const PERSON =
  /\S \p{Lu}\p{Ll}|^\p{Lu}\p{Ll}+ \p{Lu}|\b(?:by|people|staff|team|\w+(?:ers|ors|ists|ians|ents|ants|erts))\b/u;
const REASON =
  /\b(?:because|since|due to|owing to|so|reason|caus\w+|therefore|thus|hence|as|to \w+|result\w*|le(?:ads?|d) to)\b/i;
/** A number counts what follows it closely, or follows "the number of them is". */
const COUNTS_WITHIN = 40;

function namesIn(question: string): string[] {
  const words = question.match(/[\p{L}\d]+/gu) ?? [];
  const capitals = words.filter((word) => /^\p{Lu}/u.test(word));
  // In a question written In Title Case, capitals mark nothing.
  if (words.length > 3 && capitals.length > 0.8 * words.length) return [];
  return words.filter(
    (word, at) => (at > 0 ? /\p{Lu}/u : /.\p{Lu}/u).test(word) && indexTerms(word).length > 0,
  );
}

export function readQuestion(question: string): Asked {
  const [, counted = ""] =
    /\bhow many (.+?)(?= (?:\w+ed|do|does|did|is|are|was|were|has|have|can|in|of|per)\b|\?|$)/i.exec(
      question,
    ) ?? [];
  return {
    // Papers say "we", and the models take "they" for someone else.
    text: question
      .replace(/\b(?:their|the authors?['’]s?)(?= )/gi, "our")
      .replace(/\b(?:they|the authors?)\b/gi, "we")
      .replace(/\bdoes we\b/i, "do we"),
    wanted: FORMS.find(([form]) => form.test(question))?.[1] ?? "statement",
    counted: indexTerms(counted).slice(0, 2),
    names: namesIn(question),
  };
}

/** Whether the text holds the kind of thing that is asked for, be it the right one or not. */
export function holdsWanted({ wanted }: Asked, text: string): boolean {
  if (wanted === "count" || wanted === "quantity") return text.search(NUMBER) !== -1;
  if (wanted === "duration") return DURATION.test(text);
  if (wanted === "date") return DATE.test(text);
  if (wanted === "person") return PERSON.test(text);
  return wanted !== "reason" || REASON.test(text);
}

/** Whether a number in the text stands by the thing that the question counts. True of any other question. */
export function countsWanted({ counted }: Asked, text: string): boolean {
  if (counted.length === 0) return true;
  return [...text.matchAll(NUMBER)].some(({ index }) => {
    const before = /\bnumber of (.{1,60})$/i.exec(text.slice(Math.max(0, index - 70), index))?.[1] ?? "";
    if (/^\S+ times (?:more|fewer|less|as)\b/.test(text.slice(index, index + COUNTS_WITHIN))) return false;
    return indexTerms(`${before} ${text.slice(index, index + COUNTS_WITHIN)}`).some((term) =>
      counted.includes(term),
    );
  });
}
