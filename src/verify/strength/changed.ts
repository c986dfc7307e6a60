import { diffArrays } from "diff";
import { type Hunk, hunksOf } from "../../evidence/diff-lines.js";
import { FUNCTION_TYPES } from "../../evidence/syntax/functions.js";
import { contains, endLineOf, field, lineOf } from "../../evidence/syntax/nodes.js";
import type { Source, SyntaxNode } from "../../evidence/syntax/parse.js";
import { keyOf, STRING_TYPES, tokensOf } from "../../evidence/syntax/tokens.js";
import { isQuiet } from "./quiet.js";

/** A token that bears on behaviour. */
export interface Word {
  node: SyntaxNode;
  line: number;
  text: string;
  /** The text, but the same for all names that only one side of the change declares. */
  key: string;
}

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

const LAYOUT = /^(?:[,;:(){}\\]|const|let|var|export|=>|->|)$/;
const MOVABLE = [...FUNCTION_TYPES, "if_statement", "if_expression", "catch_clause", "except_clause"];
const MAX_EDITS = 1000;

/** A sentence for people, on a line that speaks of an error or of help. */
function isWording(node: SyntaxNode, file: string): boolean {
  if (!node.type.includes("string") || node.text.split(" ", 3).length < 3) return false;
  const lead = file.slice(Math.max(0, node.startIndex - 80), node.startIndex).trimEnd();
  return /err|warn|message|msg|reason|problem|usage|help|description/i.test(
    lead.slice(lead.lastIndexOf("\n") + 1),
  );
}

function wordsIn(node: SyntaxNode, file: string, words: Word[] = []): Word[] {
  if (isQuiet(node)) return words;
  const isText =
    node.isNamed &&
    STRING_TYPES.has(node.type) &&
    !node.namedChildren.some((part) => /interpolation|substitution/.test(part.type));
  if (!isText && node.childCount > 0) {
    for (const child of node.children) wordsIn(child, file, words);
  } else if (!LAYOUT.test(node.text)) {
    const text = isText || /^\d/.test(node.text) ? keyOf(tokensOf(node, file)) : node.text;
    words.push({ node, line: lineOf(node), text, key: isWording(node, file) ? "wording" : text });
  }
  return words;
}

function declares({ node }: Word): boolean {
  const { parent } = node;
  if (!parent || !node.type.endsWith("identifier")) return false;
  if (/parameter|_pattern$/.test(parent.type)) return true;
  const owner = parent.type === "expression_list" ? parent.parent : parent;
  const named = (name: string): boolean => [node.id, parent.id].includes(field(owner, name)?.id ?? -1);
  return (
    /declar|definition|_item|_spec|assignment$|^for|_for_|range_clause|arrow/.test(owner?.type ?? "") &&
    ["name", "left", "pattern", "parameter"].some(named)
  );
}

function hideRenames(words: readonly Word[], others: readonly Word[]): void {
  const theirs = new Set(others.map((word) => word.text));
  const own = new Set(
    words.filter((word) => !theirs.has(word.text) && declares(word)).map((word) => word.text),
  );
  for (const word of words) if (own.has(word.text)) word.key = "";
}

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
  const read = (source: Source | null): Word[] => (source ? wordsIn(source.root, source.text) : []);
  const files = pairs.map((pair) => ({ ...pair, old: read(pair.before), now: read(pair.after) }));
  const [allOld, allNow] = [
    files.map(({ old }) => spell(old)).join(),
    files.map(({ now }) => spell(now)).join(),
  ];
  return files.flatMap(({ before, after, old, now }) => {
    if (!after) return [];
    hideRenames(old, now);
    hideRenames(now, old);
    const rewrites = hunksOf(before?.text ?? null, after.text).map((hunk) => rewriteOf(hunk, old, now));
    const lines = [...new Set(linesOf(rewrites))];
    const moved = after.root.descendantsOfType(MOVABLE).filter((node) => {
      if (!node.isNamed || !lines.some((line) => line >= lineOf(node) && line <= endLineOf(node)))
        return false;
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
