import { stripAnsi } from "../../../confidence/index.js";
import { jsonValues, withoutThinking } from "../../../platform/models/json-reply.js";
import { QUOTE } from "./prompt.js";

export interface Review {
  verdict: "approve" | "revise" | "reject";
  reason: string;
  issues: string[];
}

const MAX_REASON_CHARS = 1000;
const WORDS: readonly (readonly [RegExp, Review["verdict"]])[] = [
  [/^(?:approved?|yes)$/i, "approve"],
  [/^(?:revise|request[ _]changes|changes[ _]requested)$/i, "revise"],
  [/^(?:reject(?:ed)?|no)$/i, "reject"],
];

function review(word: unknown, reason: unknown, issues: unknown): Review[] {
  const verdict = WORDS.find(([form]) => typeof word === "string" && form.test(word.trim()))?.[1];
  const text = (value: unknown): string =>
    (typeof value === "string" ? value : (JSON.stringify(value) ?? "")).trim().slice(0, MAX_REASON_CHARS);
  return verdict
    ? [
        {
          verdict,
          reason: text(reason),
          issues: Array.isArray(issues) ? issues.slice(0, 20).map(text).filter(Boolean) : [],
        },
      ]
    : [];
}

type Fields = Record<string, unknown>;

/** The JSON objects in a text that have `key`, also inside a CLI's own envelope such as `{"result": "…"}`. Keys come in lower case. */
export function objectsWith(key: string, value: unknown, depth = 0): Fields[] {
  if (depth > 5) return [];
  const within = (values: readonly unknown[]): Fields[] =>
    values.flatMap((inner) => objectsWith(key, inner, depth + 1));
  if (typeof value === "string") return within(jsonValues(value));
  if (Array.isArray(value)) return within(value);
  if (typeof value !== "object" || value === null) return [];
  const fields = Object.fromEntries(Object.entries(value).map(([name, item]) => [name.toLowerCase(), item]));
  return key in fields
    ? [fields]
    : within([fields.result, fields.response, fields.review, fields.structured_output]);
}

function fromJson(text: string): Review[] {
  return objectsWith("verdict", text).flatMap((fields) =>
    review(fields.verdict, fields.reason ?? fields.reasoning, fields.issues),
  );
}

/** `**Verdict:** reject` on a line of its own, or a reply that opens with the bare word. */
function fromLabels(text: string): Review[] {
  const plain = text.replace(/[*`#"]/g, "").trim();
  const reason = /^[ \t-]*reason(?:ing)? ?: ?(.+)/im.exec(plain)?.[1] ?? plain;
  const labelled = [
    ...plain.matchAll(/^[ \t-]*(?:final )?verdict ?:\s{0,4}([a-z_ ]{2,20}?) ?(?:[.!]|$|[-–—(] ?\w)/gim),
  ];
  const words =
    labelled.length > 0 ? labelled.map((match) => match[1]) : [/^(\w+)[.!]? ?(?:\n|$)/.exec(plain)?.[1]];
  return words.flatMap((word) => review(word, reason, []));
}

/** A reply without its thinking, and without the lines that it repeats from the prompt. */
export function ownWords(reply: string, prompt: string): string {
  const given = new Set(prompt.split("\n").map((line) => line.trim()));
  return withoutThinking(stripAnsi(reply))
    .split(/\r?\n/)
    .filter((line) => !given.has(line.trim()) && !line.trimStart().startsWith(QUOTE))
    .join("\n")
    .trim();
}

/**
 * The reviewer's verdict, or undefined when there is none to be sure of. A reply copied from the worker's
 * own words is ignored, and verdicts that disagree cancel out.
 */
export function readReview(reply: string, prompt: string, workerText: string | null): Review | undefined {
  const own = ownWords(reply, prompt);
  const inJson = fromJson(own);
  const reviews = inJson.length > 0 ? inJson : fromLabels(own);
  const last = reviews.at(-1);
  if (!last || reviews.some((other) => (other.verdict === "approve") !== (last.verdict === "approve")))
    return undefined;
  const planted = fromJson(workerText ?? "");
  return planted.some(
    (other) => other.verdict === "approve" && other.reason === last.reason && last.verdict === "approve",
  )
    ? undefined
    : last;
}
