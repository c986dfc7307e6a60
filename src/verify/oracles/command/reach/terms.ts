// The words by which a test might refer to a change. Pure, and the same for every language.
import { posix } from "node:path";
import { hunksOf, splitLines } from "../../../../evidence/diff-lines.js";
import type { ChangedFile } from "../../../change/change.js";

/** Each word, with how much a mention of it says. */
export type Terms = Map<string, number>;

export const WORD = /[A-Za-z_]\w{2,}/g;
const DEFINITION =
  /\b(?:def|class|function\*?|func|fn|struct|interface|impl|trait|enum|module) +(?:\([^()]*\) *)?(\w+)|^\s*(?:(?:export|const|public|private|protected|static|async) +)+(?:[\w<>[\]]+ +)?(\w+) *[(=]/;
const WEIGHT = { definition: 3, enclosing: 1.5, part: 1, caller: 1, mention: 0.8 };
const MAX_LINES = 400;

function indentOf(line: string): number {
  return line.trim() ? line.length - line.trimStart().length : Infinity;
}

/** The names of the definitions that hold line `at`, innermost first, going by indentation. */
export function definitionsAround(lines: readonly string[], at: number): string[] {
  const names: string[] = [];
  for (let depth = Infinity; at >= 0 && depth > 0; at--) {
    const line = (lines[at] ?? "").slice(0, 300);
    // The end of a signature that spans lines stands as far left as its start.
    if (indentOf(line) >= depth || /^\s*[)#/{]/.test(line)) continue;
    depth = indentOf(line);
    const [, keyworded, bare] = DEFINITION.exec(line) ?? [];
    if (keyworded ?? bare) names.push(keyworded ?? bare ?? "");
  }
  return names;
}

export function raise(terms: Terms, word: string, weight: number): void {
  terms.set(word, Math.max(weight, terms.get(word) ?? 0));
}

export function addCaller(terms: Terms, names: readonly string[]): void {
  for (const name of names) raise(terms, name, WEIGHT.caller);
}

/** `defined` holds the innermost definitions that were changed, and `enclosing` those around them. */
export function termsOf({ before, after }: Pick<ChangedFile, "before" | "after">): {
  terms: Terms;
  defined: Set<string>;
  enclosing: Set<string>;
} {
  const terms: Terms = new Map();
  const [defined, enclosing] = [new Set<string>(), new Set<string>()];
  const [old, now] = [splitLines(before), splitLines(after)];
  const changed = hunksOf(before, after).flatMap(({ oldStart, removed, newStart, added }) => [
    ...removed.map((_, offset) => [old, oldStart - 1 + offset] as const),
    ...added.map((_, offset) => [now, newStart - 1 + offset] as const),
  ]);
  for (const [lines, at] of changed.slice(0, MAX_LINES)) {
    const line = (lines[at] ?? "").slice(0, 300);
    if (/^\s*(#|\/\/|\*|$)/.test(line)) continue;
    for (const word of line.match(WORD) ?? []) raise(terms, word, WEIGHT.mention);
    const [inner, ...outer] = definitionsAround(lines, at);
    if (!inner) continue;
    // A constructor or an operator is used under the name of its class.
    const name = /^(__\w+__|constructor)$/.test(inner) ? (outer[0] ?? inner) : inner;
    defined.add(name);
    raise(terms, name, WEIGHT.definition);
    for (const each of outer) enclosing.add(each);
    // Tests seldom name `_print_Subs`, but they do name `Subs`.
    for (const part of inner.split("_")) raise(terms, part, WEIGHT.part);
  }
  for (const name of enclosing) raise(terms, name, WEIGHT.enclosing);
  return { terms, defined, enclosing };
}

/** The name without its marks of a test: `price` for `test_price.py`, `PriceTest.java`, `price/index.js` and `price/tests.py`. */
export function subjectOf(path: string): string {
  const { name, dir } = posix.parse(path);
  const subject = name.replace(/^test[-_]|[._-]?(?:tests?|spec)$/gi, "");
  if (dir && /^(?:index|__init__|mod|)$/.test(subject)) return subjectOf(dir);
  return subject.toLowerCase().replace(/[-_]|s$/g, "");
}

/** The words of a path, in the singular. */
export function wordsOfPath(path: string): Set<string> {
  const words = path
    .replace(/\.\w+$/, "")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .match(/[a-z\d]{2,}/g);
  return new Set(words?.map((word) => word.replace(/(ie)?s$|y$/, "")));
}
