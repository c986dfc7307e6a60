import { isStopWord } from "../text/similarity.js";
import type { Citation } from "./types.js";

/** `3 claims`, `1 claim`. */
export function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

/** At most `limit` words, with an ellipsis if any were cut. */
export function clip(text: string, limit: number): string {
  const words = text.trim().split(/\s+/);
  const kept = words.slice(0, limit).join(" ");
  return words.length > limit || kept.length > limit * 16 ? `${kept.slice(0, limit * 16)}…` : kept;
}

/** `a, b and c`, or `a, b, c and 4 more`. */
export function listed(items: readonly string[], limit = 3): string {
  const shown = items.length > limit ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}

export function quoted(text: string): string {
  return `"${text}"`;
}

export function capitalised(text: string): string {
  // "mRNA" and "p53" are spelled that way wherever they stand.
  return /^\p{Ll}+(?![\p{L}\p{N}])/u.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** A sentence as it reads in the middle of another. A name that opens it would lose its capital too, unless it recurs. */
export function continuing(sentence: string): string {
  const [first = ""] = /^\p{Lu}\p{Ll}*(?=[\s,])/u.exec(sentence) ?? [];
  const looksNamed = sentence.includes(` ${first} `) || /^\S+ (?:et al|\p{Lu}\p{Ll})/u.test(sentence);
  const isName = first === "I" || (looksNamed && !isStopWord(first.toLowerCase()));
  return isName ? sentence : first.toLowerCase() + sentence.slice(first.length);
}

/** `Lo et al. 2020, p. 4`. */
export function whereFrom({
  source,
  page,
  retracted,
}: Pick<Citation, "source" | "page" | "retracted">): string {
  return `${source}${page === null ? "" : `, p. ${page}`}${retracted ? ", RETRACTED" : ""}`;
}
