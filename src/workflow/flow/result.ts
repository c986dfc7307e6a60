import { jsonValues } from "../../platform/models/json-reply.js";

/** What a step gives. */
export interface Result {
  /** An agent's reply, a review's `{approved, issues}`, or a list of the children's values. */
  value: unknown;
  /** From checks, never from the agent. Null when nothing was verified. */
  score: number | null;
  children?: Result[];
}

export interface Review {
  approved: boolean;
  issues: string[];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isReview(value: unknown): value is Review {
  return isRecord(value) && typeof value.approved === "boolean" && Array.isArray(value.issues);
}

export function lowestScore(results: readonly Result[]): number | null {
  const scores = results.flatMap((result) => result.score ?? []);
  return scores.length > 0 ? scores.reduce((a, b) => Math.min(a, b)) : null;
}

export function listOf(children: Result[]): Result {
  return { value: children.map((child) => child.value), score: lowestScore(children), children };
}

/** One member of a result, or undefined. An agent cannot speak for `score` or `confidence`. */
export function memberOf(result: Result, key: string): Result | undefined {
  const bare = (value: unknown): Result => ({ value, score: result.score });
  if (key === "score" || key === "confidence") return bare(result.score);
  const child = /^\d+$/.test(key) ? result.children?.[Number(key)] : undefined;
  if (child) return child;
  const data = typeof result.value === "string" ? jsonValues(result.value).at(-1) : result.value;
  if (typeof data === "object" && data !== null && Object.hasOwn(data, key)) {
    return bare((data as Record<string, unknown>)[key]);
  }
  // A group of reviews reads as one, which any rejection decides.
  const reviews = Array.isArray(data) ? data.flat(Infinity).filter(isReview) : [];
  if (reviews.length > 0 && key === "approved") return bare(reviews.every((review) => review.approved));
  if (reviews.length > 0 && key === "issues") return bare(reviews.flatMap((review) => review.issues));
  return key === "text" ? bare(textOf(result.value)) : undefined;
}

/** A value as it stands in a prompt. */
export function textOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value !== "object") return String(value);
  const isProse = Array.isArray(value) && value.every((item) => typeof item === "string");
  return isProse ? value.join("\n\n") : JSON.stringify(value, null, 2);
}
