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

/** Verdicts in JSON, also inside a CLI's own envelope such as `{"result": "…"}`. */
function fromJson(value: unknown, depth: number): Review[] {
  if (depth > 4) return [];
  if (typeof value === "string") return jsonValues(value).flatMap((inner) => fromJson(inner, depth + 1));
  if (typeof value !== "object" || value === null) return [];
  const fields = Object.fromEntries(Object.entries(value).map(([key, item]) => [key.toLowerCase(), item]));
  if ("verdict" in fields) return review(fields.verdict, fields.reason ?? fields.reasoning, fields.issues);
  const envelopes = Array.isArray(value)
    ? value
    : [fields.result, fields.response, fields.review, fields.structured_output];
  return envelopes.flatMap((inner) => fromJson(inner, depth + 1));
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

/**
 * The reviewer's verdict, or undefined when there is none to be sure of. Lines repeated from the prompt
 * are ignored, and so is a reply copied from the worker's own words; verdicts that disagree cancel out.
 */
export function readReview(reply: string, prompt: string, workerText: string | null): Review | undefined {
  const given = new Set(prompt.split("\n").map((line) => line.trim()));
  const own = withoutThinking(stripAnsi(reply))
    .split(/\r?\n/)
    .filter((line) => !given.has(line.trim()) && !line.trimStart().startsWith(QUOTE))
    .join("\n")
    .trim();
  const values = jsonValues(own);
  const inJson = values.flatMap((value) => fromJson(value, 0));
  const reviews = inJson.length > 0 ? inJson : fromLabels(own);
  const last = reviews.at(-1);
  if (!last || reviews.some((other) => (other.verdict === "approve") !== (last.verdict === "approve")))
    return undefined;
  const planted = jsonValues(workerText ?? "").flatMap((value) => fromJson(value, 0));
  return planted.some(
    (other) => other.verdict === "approve" && other.reason === last.reason && last.verdict === "approve",
  )
    ? undefined
    : last;
}
