import { endLineOf, field, lineOf } from "../../../languages/syntax/nodes.js";
import type { Source, SyntaxNode } from "../../../languages/syntax/parse.js";
import { keyOf, STRING_TYPES, tokensOf } from "../../../languages/syntax/tokens.js";
import { isQuiet } from "./quiet.js";
import { enclosing, isFunction } from "./shapes.js";

/** A token that bears on behaviour. */
export interface Word {
  node: SyntaxNode;
  line: number;
  text: string;
  /** The text, but the same for all names that only one side of the change declares. */
  key: string;
}

const LAYOUT = /^(?:[,;:(){}\\]|const|let|var|export|=>|->|)$/;
const SETS =
  /^(?:variable_declarator|(?:short_var|let)_declaration|inc_statement|update_expression|compound_assignment_expr)$|assignment/;

/** A sentence for people, on a line that speaks of an error or of help. */
function isWording(node: SyntaxNode, file: string): boolean {
  if (!node.type.includes("string") || node.text.split(" ", 3).length < 3) return false;
  const lead = file.slice(Math.max(0, node.startIndex - 80), node.startIndex).trimEnd();
  return /err|warn|message|msg|reason|problem|usage|help|description/i.test(
    lead.slice(lead.lastIndexOf("\n") + 1),
  );
}

export function wordsIn(node: SyntaxNode, file: string, words: Word[] = []): Word[] {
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

/** The statements that only feed variables which nothing but logging reads, such as a timer's. */
function bookkeeping(words: readonly Word[], file: string): SyntaxNode[] {
  const fed = words.flatMap((word) => {
    const owner = word.node.parent?.type === "expression_list" ? word.node.parent.parent : word.node.parent;
    const sets =
      word.node.type === "identifier" &&
      SETS.test(owner?.type ?? "") &&
      owner?.namedChildren.find((part) => !/mutable/.test(part.type))?.startIndex === word.node.startIndex;
    return owner && sets && enclosing(owner, isFunction) ? [{ word, owner }] : [];
  });
  const tally = (names: readonly string[]): Map<string, number> =>
    names.reduce((counts, name) => counts.set(name, (counts.get(name) ?? 0) + 1), new Map<string, number>());
  const [mentions, uses, settings] = [
    file.split(/[^\w$]+/),
    words.map(({ text }) => text),
    fed.map(({ word }) => word.text),
  ].map(tally);
  const isUnread = (name: string): boolean =>
    uses?.get(name) === settings?.get(name) && (mentions?.get(name) ?? 0) > (uses?.get(name) ?? 0);
  // What such a statement calls may still matter.
  const isPure = (code: string): boolean =>
    !code.includes("(") ||
    /\b(?:now|time|len|size|elapsed|Since|perf_counter|monotonic|nanoTime|currentTimeMillis)\(/i.test(code);
  return fed.filter(({ word, owner }) => isUnread(word.text) && isPure(owner.text)).map(({ owner }) => owner);
}

/** The words that bear on behaviour. */
export function wordsOfFile(source: Source | null): Word[] {
  let words = source ? wordsIn(source.root, source.text) : [];
  // A duration that is logged is itself made from a start time.
  for (let round = 0; source && round < 2; round++) {
    const lines = new Set(
      bookkeeping(words, source.text)
        .filter((node) => lineOf(node) === endLineOf(node))
        .map(lineOf),
    );
    words = words.filter(({ line }) => !lines.has(line));
  }
  return words;
}

/** Gives one key to the names that `words` declare and `others` lack. */
export function hideRenames(words: readonly Word[], others: readonly Word[]): void {
  const theirs = new Set(others.map((word) => word.text));
  const own = new Set(
    words.filter((word) => !theirs.has(word.text) && declares(word)).map((word) => word.text),
  );
  for (const word of words) if (own.has(word.text)) word.key = "";
}
