import { CredenceError } from "../platform/errors.js";

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@+'-]{0,79}$/u;

/** Names travel in URLs and sign answers, so they are short and plain. */
export function checkName(name: string, what: string): void {
  if (NAME.test(name)) return;
  throw new CredenceError(
    "bad-usage",
    `${what} starts with a letter or digit, and has at most 80 letters, digits, spaces and . _ @ + ' -`,
  );
}

/** The nearest valid name to that of a file or folder. */
export function nameFrom(text: string): string {
  const name = text.replace(/[^\p{L}\p{M}\p{N} ._@+'-]+/gu, "-").replace(/^[^\p{L}\p{N}]+/u, "");
  return [...name].slice(0, 80).join("") || "unnamed";
}
