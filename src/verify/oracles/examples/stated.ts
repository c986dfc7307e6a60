// What a task says that its code gives, or should give.

export interface Stated {
  /** A value as it is written, or an error's type. An error with none is any error. */
  text: string;
  isError: boolean;
  /** `observed` is the bug. With `unclear`, the base decides: what it already gives is no wish. */
  mood: "wanted" | "observed" | "unclear";
}

const VALUE = String.raw`(\x60[^\x60]+\x60|"[^"]*"|'[^']*'|\[.*?\]+|\{.*?\}+|-?\d+(?:\.\d+)?|true|false|none|null|undefined|nan)`;
/** A value ends its clause. "3 items" is none. */
const ENDS = String.raw`(?=\s*(?:$|[,;:)(]|\.(?!\d)|[-–—]\s|(?:instead|rather|but|and|not|when|because|as|since|which|now|today|too|again)\b))`;
const GIVES = "(?:return|give|be|is|equal|yield|produce|print|output|evaluates? to|results? in|got|get)s?";
const SHOULD = String.raw`\b(?:should|must|ought to|needs? to|has to|(?:expect(?:ed)?|want(?:ed)?|supposed)(?: it)? to)\s+(?:(?:now|also|still|just|instead|always)\s+)?`;
const FAILS = String.raw`(?:raises?|throws?|crash(?:es)?|fails?|errors?)\b(?: with)?(?: an?\b)?\s*\x60?((?:[\w.]+(?:Error|Exception))?)`;
const NOT_NEGATED = String.raw`(?<!(?:not|n't|never|longer|without)\s+)`;

const WANTED_VALUE = new RegExp(
  `(?:${SHOULD}${GIVES}|\\b(?:expect(?:ed|s)?|want(?:ed)?)(?: (?:result|output|value))?(?: is)?):?\\s*${VALUE}${ENDS}`,
  "gi",
);
const OTHER_VALUE = new RegExp(
  `(?:${NOT_NEGATED}\\b${GIVES}|\\binstead of|\\brather than|, not|[-=]>|→|^\\s*={2,3}):?\\s*${VALUE}${ENDS}`,
  "gi",
);
const WANTED_ERROR = new RegExp(`${SHOULD}${FAILS}`, "i");
const OTHER_ERROR = new RegExp(`(?:\\b(not|n't|never|longer)\\s+)?\\b${FAILS}`, "i");
const BARE_VALUE = new RegExp(`^\\s*${VALUE}\\s*$`, "i");

const WISH = /\b(?:should|must|ought|expect\w*|want\w*|desired|would like|supposed|correct(?:ly)?)\b/i;
const REPORT =
  /\b(?:current(?:ly)?|actual(?:ly)?|right now|today|I get|got|output is|reproduc\w+|observed|happens)\b/i;
const COMPLAINT =
  /\b(?:wrong(?:ly)?|incorrect(?:ly)?|bug(?:gy)?|broken|unexpected(?:ly)?|crash\w*|fail(?:s|ed|ing|ure)?|hangs?|ignor(?:es|ed)|instead of|does(?: not|n't))\b/i;

export const isComplaint = (text: string): boolean => COMPLAINT.test(text);

/** What the sentences before and after a piece of code make of the output that it shows. */
export function moodBetween(lead: string, trail: string): Stated["mood"] {
  if (WISH.test(lead) && !REPORT.test(lead)) return "wanted";
  const pointsBack = /^(?:so|this|that|which|it|but)\b/i.test(trail) && isComplaint(trail);
  return REPORT.test(lead) || pointsBack || WISH.test(trail) ? "observed" : "unclear";
}

/** What the words that follow a call, or a comment beside it, state. */
export function statedIn(words: string): Stated[] {
  const value = (mood: Stated["mood"], text = ""): Stated => ({
    text: text.replace(/^`|`$/g, ""),
    isError: false,
    mood,
  });
  const wanted = [...words.matchAll(WANTED_VALUE)].map(([, text]) => value("wanted", text));
  const refusal = WANTED_ERROR.exec(words);
  if (refusal) wanted.push({ text: refusal[1] ?? "", isError: true, mood: "wanted" });
  const mood = wanted.length > 0 || REPORT.test(words) ? "observed" : "unclear";
  const others = [...words.matchAll(OTHER_VALUE), BARE_VALUE.exec(words) ?? []]
    .flatMap(([, text]) => (text ? value(mood, text) : []))
    .filter(({ text }) => !wanted.some((each) => each.text === text));
  const error = !refusal && OTHER_ERROR.exec(words);
  if (error)
    others.push({
      text: error[2] ?? "",
      isError: true,
      mood: error[1] || isComplaint(words) ? "observed" : mood,
    });
  return [...wanted, ...others];
}
