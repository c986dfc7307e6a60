import { diffArrays } from "diff";
import { type Hunk, hunksOf } from "../../../evidence/diff-lines.js";
import type { Source } from "../../../languages/language.js";
import { contains, endLineOf, find, lineOf } from "../../../languages/syntax/nodes.js";
import { hideRenames, type Word, wordsIn, wordsOfFile } from "./words.js";

/** A hunk, with what is left of it once layout, comments, types, logging and renaming are set aside. */
export interface Rewrite {
  hunk: Hunk;
  old: Word[];
  now: Word[];
  added: Word[];
  removed: Word[];
}

export interface ChangedSource {
  source: Source;
  before: Source | null;
  rewrites: Rewrite[];
  /** The lines whose logic is new. */
  lines: ReadonlySet<number>;
  /** The names that both sides use. */
  shared: ReadonlySet<string>;
}

const MAX_EDITS = 1000;

function rewriteOf(hunk: Hunk, before: readonly Word[], after: readonly Word[]): Rewrite {
  const within = (words: readonly Word[], start: number, count: number): Word[] =>
    words.filter(
      ({ node, line }) => line < start + count && (line >= start || (count > 0 && endLineOf(node) >= start)),
    );
  const old = within(before, hunk.oldStart, hunk.removed.length);
  const now = within(after, hunk.newStart, hunk.added.length);
  const parts = diffArrays(old, now, { comparator: (a, b) => a.key === b.key, maxEditLength: MAX_EDITS });
  const side = (name: "added" | "removed"): Word[] | undefined =>
    parts?.filter((part) => part[name]).flatMap((part) => part.value);
  return { hunk, old, now, added: side("added") ?? now, removed: side("removed") ?? old };
}

const linesOf = (rewrites: readonly Rewrite[]): number[] =>
  rewrites.flatMap(({ added }) => added.map((word) => word.line));

const spell = (words: readonly Word[]): string => `\0${words.map((word) => word.text).join("\0")}\0`;

/** Finds what really changed in each file. A function or branch that only moved, even between files, did not. */
export function compareSources(
  pairs: readonly { before: Source | null; after: Source | null }[],
): ChangedSource[] {
  const files = pairs.map((pair) => ({
    ...pair,
    old: wordsOfFile(pair.before),
    now: wordsOfFile(pair.after),
  }));
  const [allOld, allNow] = [
    files.map(({ old }) => spell(old)).join(),
    files.map(({ now }) => spell(now)).join(),
  ];
  return files.flatMap(({ before, after, old, now }) => {
    if (!after) return [];
    hideRenames(before, old, now);
    hideRenames(after, now, old);
    const rewrites = hunksOf(before?.text ?? null, after.text).map((hunk) => rewriteOf(hunk, old, now));
    const lines = [...new Set(linesOf(rewrites))];
    const moved = find(after.root, "function", "if", "catch").filter((node) => {
      if (!lines.some((line) => line >= lineOf(node) && line <= endLineOf(node))) return false;
      const code = spell(wordsIn(node, after.text));
      return allOld.includes(code) && allNow.split(code).length <= allOld.split(code).length;
    });
    for (const rewrite of rewrites)
      rewrite.added = rewrite.added.filter((word) => !moved.some((node) => contains(node, word.node)));
    const earlier = new Set(old.map((word) => word.text));
    const shared = new Set(now.map((word) => word.text).filter((text) => earlier.has(text)));
    return [{ source: after, before, rewrites, shared, lines: new Set(linesOf(rewrites)) }];
  });
}

/** The offset at which each line starts. */
export function lineStarts(text: string): number[] {
  return [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
}
