import type { Source, SyntaxNode } from "../../../languages/language.js";
import { enclosing, endLineOf, field, find, is, lineOf, partsOf } from "../../../languages/syntax/nodes.js";
import { isQuiet } from "../../../languages/syntax/quiet.js";
import { keyOf, namesOf, tokensOf } from "../../../languages/syntax/tokens.js";

/** A token that bears on behaviour. */
export interface Word {
  node: SyntaxNode;
  line: number;
  text: string;
  /** The text, but the same for all names that only one side of the change declares. */
  key: string;
}

const LAYOUT = /^(?:[,;:(){}\\]|const|let|var|export|=>|->|)$/;

export function isText(node: SyntaxNode): boolean {
  return is(node, "string") || (is(node.parent, "string") && !is(node, "interpolation"));
}

/** A sentence for people, on a line that speaks of an error or of help. */
function isWording(node: SyntaxNode, file: string): boolean {
  if (!isText(node) || node.text.split(" ", 3).length < 3) return false;
  const lead = file.slice(Math.max(0, node.startIndex - 80), node.startIndex).trimEnd();
  return /err|warn|message|msg|reason|problem|usage|help|description/i.test(
    lead.slice(lead.lastIndexOf("\n") + 1),
  );
}

export function wordsIn(node: SyntaxNode, file: string, words: Word[] = []): Word[] {
  if (isQuiet(node)) return words;
  const isWhole = is(node, "string") && !node.namedChildren.some((part) => is(part, "interpolation"));
  if (!isWhole && node.childCount > 0) {
    for (const child of node.children) wordsIn(child, file, words);
  } else if (!LAYOUT.test(node.text)) {
    const text = isWhole || /^\d/.test(node.text) ? keyOf(tokensOf(node)) : node.text;
    words.push({ node, line: lineOf(node), text, key: isWording(node, file) ? "wording" : text });
  }
  return words;
}

/** The lines that only feed variables which nothing but logging reads, such as a timer's. */
function bookkeeping(words: readonly Word[], { root, text }: Source): Set<number> {
  const fed = find(root, "variable", "effect")
    .filter((node) => enclosing(node, "function"))
    .map((node) => ({ node, name: field(node, "name")?.text ?? partsOf(node)[0]?.text ?? "" }));
  const tally = (names: readonly string[]): Map<string, number> =>
    names.reduce((counts, name) => counts.set(name, (counts.get(name) ?? 0) + 1), new Map<string, number>());
  const [mentions, uses, settings] = [
    text.split(/[^\w$]+/),
    words.map((word) => word.text),
    fed.map(({ name }) => name),
  ].map(tally);
  const isUnread = (name: string): boolean =>
    uses?.get(name) === settings?.get(name) && (mentions?.get(name) ?? 0) > (uses?.get(name) ?? 0);
  // What such a statement calls may still matter.
  const isPure = (code: string): boolean =>
    !code.includes("(") || /(?:now|time|len|size|elapsed|since|counter|monotonic|millis)\(/i.test(code);
  return new Set(
    fed
      .filter(({ node, name }) => isUnread(name) && isPure(node.text) && lineOf(node) === endLineOf(node))
      .map(({ node }) => lineOf(node)),
  );
}

/** The words that bear on behaviour. */
export function wordsOfFile(source: Source | null): Word[] {
  let words = source ? wordsIn(source.root, source.text) : [];
  // A duration that is logged is itself made from a start time.
  for (let round = 0; source && round < 2; round++) {
    const lines = bookkeeping(words, source);
    words = words.filter(({ line }) => !lines.has(line));
  }
  return words;
}

/** Gives one key to the names that `source` declares and `others` lack. */
export function hideRenames(source: Source | null, words: readonly Word[], others: readonly Word[]): void {
  const theirs = new Set(others.map((word) => word.text));
  const declared = (source ? find(source.root, "function", "class", "variable", "loop") : [])
    .flatMap((node) => [field(node, "name") ?? [], field(node, "parameters") ?? []].flat())
    .flatMap((part) => (is(part, "member") ? [] : namesOf(tokensOf(part))));
  const own = new Set(declared.filter((name) => !theirs.has(name)));
  for (const word of words) if (own.has(word.text)) word.key = "";
}
