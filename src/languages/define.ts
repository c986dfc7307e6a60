// Helpers for writing a language.
import { posix } from "node:path";

/** Gives each extension one of the grammars that come with `@vscode/tree-sitter-wasm`. */
export function grammar(name: string, ...extensions: string[]): Record<string, string> {
  const file = `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;
  return Object.fromEntries(extensions.map((extension) => [extension, file]));
}

/** The first group that took part in each match of a global pattern. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match.slice(1).find(Boolean) ?? []);
}

/** A path relative to the folder of the file `from`. */
export function beside(from: string, ...parts: string[]): string {
  return posix.join(posix.dirname(from), ...parts, ".");
}

/** The folders that hold a file, nearest first, down to `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
