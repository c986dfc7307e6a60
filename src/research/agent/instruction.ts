import { splitSentences } from "../../text/sentences.js";
import { isStopWord, stem, terms } from "../../text/similarity.js";
import { isGeneric } from "../kb/query.js";
import { capitalised } from "../wording.js";

/** One thing that an instruction asks for, without the words that only ask. */
export interface Request {
  text: string;
  /** `deeper` goes on from what the map has, and `only` says which documents or subject to keep to. */
  verb: "ask" | "overview" | "deeper" | "only";
}

const ASKS =
  "what|which|who|whom|when|where|why|how|is|are|was|were|do|does|did|can|could|should|will|has|have";
const POLITE =
  /^(?:(?:please|also|and|then|now|can you|could you|let['’]s|i(?: want| need| would like|'d like)(?: you)? to(?: know| understand| learn)?)[, ]+)*/i;
const VERBS: readonly (readonly [RegExp, Request["verb"]])[] = [
  [
    /^(?:(?:go|dig|dive|look) (?:deeper|further|into more detail)|expand|elaborate|drill down|follow up|(?:tell me|say|find(?: out)?) more|more (?:detail|on|about)s?)\b(?: (?:on|upon|into|in|about|with))?:? */i,
    "deeper",
  ],
  [
    /^(?:(?:focus|concentrate|zoom in)(?: only| just)? on|(?:only|just) (?:use|consider|look at)|(?:use|consider) only|(?:keep|stick|limit (?:it|this)) to)\b:? */i,
    "only",
  ],
  [
    /^(?:(?:(?:give|write|provide)(?: me)? )?(?:an? )?(?:\w+ )?(?:overview|summary)(?: of| on|$)|summari[sz]e|map out|what are the (?:\w+ )?(?:themes|(?:main|key) (?:points|ideas|findings|topics))(?: in| of| across| on)?|what (?:is known|do we know) about)\b:? */i,
    "overview",
  ],
  [
    /^(?:tell me|find out|look (?:into|up)|research(?! (?:shows?|suggests?|methods?)\b)|investigate|explore|explain|describe|what do(?:es)? (?:the|my|these|this) \w+ say)\b(?: about| on)?:? */i,
    "ask",
  ],
];
const NEXT_QUESTION = new RegExp(
  `;\\s*|,? and (?:also )?(?=(?:what|which|who|when|where|why|how|whether) )|,(?<=^(?:${ASKS})\\b.*) (?:and )?(?=(?:what|why|how) )|, and (?=(?:${ASKS}) )`,
  "i",
);
const OPENS_QUESTION = new RegExp(`^(?:${ASKS})\\b`, "i");
/** Sentences about the answer's form, or about the user, ask nothing of the documents. */
const ASIDE =
  /^(?:keep it|be (?:brief|concise|thorough|careful)|cite|answer (?:in|with|briefly)|do not|don't|thanks|thank you|i(?:'m| am) )/i;
const PRONOUN = /\b(?:it|its)\b/i;
/** An "it" that only holds the place of a later clause, as in "How long does it take to train?". */
const EMPTY_IT = /\bit (?:(?:costs?|takes?|took|means?)\b.* to |(?:possible|necessary|true|worth)\b)/i;
const NO_SUBJECT = new Set(
  `anything analyse analyze article conclusion content detail dig everything explore file folder hello hey hi idea info information
  interesting investigate kb knowledge base ok overview please point stuff subject summarise summarize summary takeaway thanks topic whatever`
    .split(/\s+/)
    .map(stem),
);

export function isSubject(term: string): boolean {
  return !isGeneric(term) && !NO_SUBJECT.has(term);
}

export function hasSubject(text: string): boolean {
  return terms(text).some(isSubject);
}

/** The first run of words that name something, for a later question's "it" to stand for. */
function subjectOf(question: string): string | undefined {
  const tokens = question.replace(/[?.,]/g, "").split(" ");
  const proper = tokens.slice(1).find((token) => /^\p{Lu}.*\p{Lu}/u.test(token));
  const names = tokens.map((token) => !isStopWord(token.toLowerCase()) && hasSubject(token));
  const start = names.indexOf(true);
  if (proper || start === -1) return proper;
  // A verb may follow without a break ("does caffeine delay sleep"), so only a run that a small word ends is taken whole.
  const end = names.indexOf(false, start);
  return tokens.slice(start, end !== -1 && end - start <= 2 ? end : start + 1).join(" ");
}

/** Cuts an instruction into requests that each stand alone. */
export function requestsIn(instruction: string): Request[] {
  const requests: Request[] = [];
  const parts = splitSentences(instruction, { lines: true })
    .map(({ text }) => text.replace(/^(?:[-*•]|\d+[.)])\s+/, "").replace(/\s+/g, " "))
    .filter((text) => !ASIDE.test(text))
    .flatMap((text) => text.split(NEXT_QUESTION));
  for (const part of parts) {
    const plain = part.replace(POLITE, "").replace(/(?<! al)[\s?.!:]+$|\?$/, "");
    const [form, verb] = VERBS.find(([form]) => form.test(plain)) ?? [/^/, "ask"];
    let text = plain.replace(form, "");
    const subject = requests[0] && subjectOf(requests[0].text);
    if (subject && !text.includes(subject) && !EMPTY_IT.test(text)) {
      // "They" is a paper's authors, unless the subject is plural.
      const pronoun = subject.endsWith("s") ? /\b(?:it|its|they|them|their)\b/i : PRONOUN;
      text = text.replace(pronoun, (word) => (/^(?:its|their)$/i.test(word) ? `${subject}'s` : subject));
    }
    const asks = OPENS_QUESTION.test(text) || (part.endsWith("?") && plain === text);
    text = `${/^n\d+$|^\S+\.\w+\b/.test(text) ? text : capitalised(text)}${asks ? "?" : ""}`;
    if (!requests.some((other) => other.text === text)) requests.push({ text, verb });
  }
  return requests;
}

const COMPARISONS = [
  /^(?:compare|contrast|compare and contrast|(?:a )?comparison (?:of|between)|(?:what (?:is|are) )?(?:the )?(?:\w+ )?(?:differences?|similarities)(?: and \w+)? between) (?<sides>.+)$/i,
  /^how do(?:es)? (?<sides>.+?) (?:differ|compare)(?: (?:from|with|to) (?<other>.+?))?(?<rest> (?:in|on|by) .+)?$/i,
  /^(?!(?:wh|how|is|are|do))(?<sides>.+ (?:vs\.?|versus) .+)$/i,
];
const POINTS = /,? (?:in terms of|with respect to|with regard to|regarding|as to|on|by|in|for) |: /i;

/** The things that a request compares, and the points on which, if it names any. */
export function comparedIn(request: string): { sides: string[]; points: string[] } | undefined {
  const text = request.replace(/\?$/, "").replace(/,? point by point$/i, "");
  const {
    sides: first = "",
    other,
    rest = "",
  } = COMPARISONS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  const whole = `${first}${other ? ` and ${other}` : ""}${rest}`;
  const items = (list: string, joins: RegExp): string[] =>
    list
      .split(joins)
      .map((item) => item.replace(/^(?:the|their|its) /i, "").trim())
      .filter(Boolean);
  const AND = /,? and |, /i;
  const JOINS = /,? (?:and|with|to|against|versus|vs\.?) |, /i;
  // "The cost of A and B" names its point first.
  const [, point, things] = /^the (.{1,60}?) of (.+)$/i.exec(whole) ?? [];
  const from = Math.max(0, (things ?? whole).search(JOINS));
  const [tail = "", ...named] = (things ?? whole).slice(from).split(POINTS);
  const sides = items((things ?? whole).slice(0, from) + tail, JOINS);
  const points = items([point, ...named].filter(Boolean).join(", "), AND);
  const areNamed = sides.every((side) => hasSubject(side) && !/\b(?:this|these|ones?|others?)\b/i.test(side));
  return sides.length > 1 && sides.length <= 4 && areNamed
    ? { sides, points: points.slice(0, 6) }
    : undefined;
}
