import { CredenceError } from "../platform/errors.js";

export const DEFAULT_KB = "default";
const MAX_TEXT = 10_000;
const MAX_NAME = 100;

/** A user's question, claim or label, on one line. */
export function cleanText(text: string, what: string): string {
  const clean = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (clean === "") throw new CredenceError("bad-input", `The ${what} is empty. Give some words.`);
  if (clean.length > MAX_TEXT)
    throw new CredenceError(
      "bad-input",
      `The ${what} is over the limit of ${MAX_TEXT} characters. Shorten it.`,
    );
  return clean;
}

export function cleanName(name: string, what: string): string {
  const clean = name.trim().normalize("NFC");
  if (clean !== "" && clean.length <= MAX_NAME && !/\p{Cc}/u.test(clean)) return clean;
  throw new CredenceError("bad-input", `A ${what}'s name must be one line of 1 to ${MAX_NAME} characters.`);
}

export function kbName(name: string = DEFAULT_KB): string {
  return cleanName(name, "knowledge base");
}
