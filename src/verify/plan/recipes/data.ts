// Lenient readers of parsed YAML, TOML and JSON: a value of another shape is as good as absent.
import { shellQuote } from "../../../platform/process.js";
import { UNKNOWN, type Variables } from "./source.js";

export function table(value: unknown, ...keys: string[]): Record<string, unknown> {
  const isTable = typeof value === "object" && value !== null && !Array.isArray(value);
  const [key, ...rest] = keys;
  const own = isTable ? (value as Record<string, unknown>) : {};
  return key === undefined ? own : table(own[key], ...rest);
}

/** A list, or one value in place of it. */
export function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

export function text(value: unknown): string | undefined {
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) : undefined;
}

export function texts(value: unknown): string[] {
  return list(value).flatMap((each) => text(each) ?? []);
}

export function variables(...values: unknown[]): Variables {
  const entries = values.flatMap((value) => Object.entries(table(value)));
  return Object.fromEntries(entries.map(([name, value]) => [name, text(value) ?? UNKNOWN]));
}

/** A line of shell for a command that is written as a list of words. */
export function lineOf(words: readonly string[]): string {
  return words.map((word) => word.split(UNKNOWN).map(quoted).join(UNKNOWN)).join(" ");
}

function quoted(part: string): string {
  return /^(-[\w=@%+:,./-]*)?$/.test(part) ? part : shellQuote(part);
}

const MAX_DEPTH = 5;
const MAX_LENGTH = 20_000;

/** Replaces each match of a global pattern by the value of its first group, and so on inside the values. */
export function substitute(line: string, pattern: RegExp, lookUp: (name: string) => string): string {
  let result = line;
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    let length = result.length;
    result = result.replace(pattern, (_, name: string) => {
      const value = lookUp(name.trim());
      length += value.length;
      return length > MAX_LENGTH ? UNKNOWN : value;
    });
  }
  return result;
}
