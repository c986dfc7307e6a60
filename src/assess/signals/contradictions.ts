import { terms } from "../../text/similarity.js";
import type { Activity } from "../activity/activity.js";
import type { Prose } from "../prose.js";
import type { Signal } from "../types.js";

const MAX_STATEMENTS = 200;
const NEGATION = /\b(?:not|no|never|cannot|none|nothing)\b|n't\b/g;
/** Guesses, plans, conditions and talk of another time assert nothing that a later sentence could deny. */
const NOT_A_FACT =
  /\b(?:if|when|whether|unless|would|should|could|might|may|maybe|i will|let|let's|before|after|previously|now|was|were|used to|otherwise|or|case|either|seems?|probably|assum\w+|suppose|expected|longer)\b|'ll\b|[?:¤|]/;
const HAS_VERB =
  /\b(?:is|are|does|do|did|has|have|can|cannot|will|exists?|supports?|works?|uses?|requires?|needs?|pass(?:es)?|fails?|i)\b|n't\b/;
const FILLER =
  /\b(?:actually|however|also|still|really|indeed|already|currently|fully|definitely|all|any|wait|so|but|yet|at all|in fact|correctly|properly|completely)\b/g;
/** The figure that a sentence gives its subject, as in "the timeout is 30 seconds". */
const FIGURE = /(?<=^\W*(?:\w+, )?the [^\d§]{3,60} (?:is|are) (?:set to |actually )?)\d+(?:\.\d+)?/;
const OPPOSITES: readonly (readonly [RegExp, string])[] = [
  [/\bfail(?:s|ing|ed)?\b/, "pass"],
  [/\bbroken\b/, "work"],
  [/\bmissing\b/, "exist"],
  [/\bdisabled\b/, "enabled"],
  [/\bsynchronous\b/, "asynchronous"],
  [/\boptional\b/, "required"],
  [/\b(?:un(?=safe|used|changed|supported|necessary|affected)|in(?=valid|correct|complete|compatible))/, ""],
];

function isPlainFact({ text }: { text: string }): boolean {
  return text.length <= 160 && HAS_VERB.test(text) && !NOT_A_FACT.test(text);
}

/** What a sentence is about, and what it says of that: yes, no or a figure. Code counts word for word. */
function statementOf(
  own: string,
  source: string,
): { key: string; says: boolean | string; isPronoun: boolean } | undefined {
  let text = own.replace(/\b(?:can't|cannot|won't)/g, "not");
  let flips = text.match(NEGATION)?.length ?? 0;
  for (const [opposite, plain] of OPPOSITES) {
    if (!opposite.test(text)) continue;
    text = text.replace(opposite, plain);
    flips++;
  }
  const figure = flips === 0 ? FIGURE.exec(text)?.[0] : undefined;
  if (figure) text = text.replace(FIGURE, "figure");
  const words = terms(text.replace(NEGATION, " ").replace(FILLER, " "));
  const code = own.includes("§") ? (source.match(/`[^`]+`/g) ?? []) : [];
  const isPronoun =
    /^\W*(?:\w+, |but )?(?:it|this|that|they|these)(?:'s| (?:is|are|does|do|has|have|can|will))/.test(own);
  if (words.length + code.length < (isPronoun ? 1 : 2)) return undefined;
  return { key: [...code, ...words].join(" "), says: figure ?? flips % 2 === 0, isPronoun };
}

/** A plain statement and its denial, with no edit between them that could have made both true. */
export function findContradictions(messages: readonly Prose[], { edits, runs }: Activity): Signal[] {
  const lastChange = edits.findLast((edit) => !edit.failed)?.step ?? 0;
  const said = new Map<string, { says: boolean | string; quote: string; step: number }>();
  const signals: Signal[] = [];
  let previous: { prose: Prose; end: number; key: string } | undefined;
  const candidates = messages
    .filter(({ step }) => step > lastChange)
    .slice(-10)
    .flatMap((prose) => prose.sentences.filter(isPlainFact).map((sentence) => ({ prose, sentence })))
    .slice(-MAX_STATEMENTS);
  for (const {
    prose,
    sentence: { text, start, end },
  } of candidates) {
    const statement = statementOf(text, prose.source.slice(start, end));
    if (!statement) continue;
    const { step } = prose;
    // "It" is taken to be the subject of the sentence just before, and of no other.
    const follows =
      previous?.prose === prose &&
      start - previous.end < 4 &&
      ` ${previous.key}`.endsWith(` ${statement.key}`);
    const key: string | undefined = statement.isPronoun
      ? follows
        ? previous?.key
        : undefined
      : statement.key;
    if (key === undefined) continue;
    const earlier = said.get(key);
    const quote = prose.quoteAt(start);
    said.set(key, { says: statement.says, quote, step });
    previous = { prose, end, key };
    if (!earlier || earlier.says === statement.says) continue;
    // A run in between may have taught the agent better.
    const resolved = runs.some((run) => run.step > earlier.step && run.step < step);
    signals.push({
      kind: "contradiction",
      quote,
      step,
      dimension: "approach",
      resolved,
      detail: `step ${earlier.step} says: ${earlier.quote}`,
    });
  }
  return signals;
}
