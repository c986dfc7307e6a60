import { shellQuote } from "../../platform/process.js";

export function joined(separator: string, ...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

/** The call with these words added, each once. */
export function withWords(call: string, words: readonly string[]): string {
  return [call, ...new Set(words.map(shellQuote))].join(" ");
}

export function withPaths(call: string, files: readonly string[]): string {
  return `${call} ${files.map((file) => shellQuote(`./${file}`)).join(" ")}`;
}
