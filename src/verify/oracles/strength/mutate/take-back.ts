// Mutants that put the old code back.

import type { Source, SyntaxNode } from "../../../../languages/language.js";
import { functionsOf } from "../../../../languages/syntax/functions.js";
import { ancestorsOf, calleeOf, enclosing, field, is } from "../../../../languages/syntax/nodes.js";
import { namesOf, tokensOf } from "../../../../languages/syntax/tokens.js";
import { quoteBoth } from "../../diff/wording.js";
import type { ChangedSource, Rewrite } from "../changed.js";
import { type Mutant, quote, replacing } from "../mutant.js";
import { isText, type Word } from "../words.js";
import { isNumber, TUNING } from "./expressions.js";

/** Within one of these, no word can stand for another in a refactoring. */
const FAMILIES = [
  /^[<>]=?$/,
  /^(?:[-+*/%]|\/\/|\*\*)=?$/,
  /^(?:&&|\|\||and|or)$/,
  /^(?:true|false)$/i,
  /^(?:floor|ceil|round|trunc|min|max)$/i,
  /^(?:some|every|any|all)$/,
  /^(?:includes|contains|starts_?with|ends_?with|has(?:Prefix|Suffix)|equals(?:IgnoreCase)?)$/i,
  /^(?:[lr]?strip|trim(?:_?start|_?end)?|replace(?:All)?|(?:last)?indexOf|r?find(?:Last)?)$/i,
];
/** Calls that are added for safety or for the type checker, and that change no result. */
const INERT =
  /(?:^|[.:])(?:freeze|String|Number|Boolean|str|cast|copy|copyOf|clone|slice|list|tuple|from|into|to_owned|to_string|as_\w+|iter|unmodifiable\w+|requireNonNull)$/;

function changesMeaning(old: Word, now: Word, { shared }: ChangedSource, line: string): boolean {
  if (isNumber(old.node) && isNumber(now.node)) return !TUNING.test(line);
  // Outside a function, text is mostly wording or a version.
  if (isText(old.node) && isText(now.node))
    return now.node.text.startsWith("/") || !!enclosing(now.node, "function");
  const isName = (word: Word): boolean =>
    shared.has(word.text) &&
    namesOf(tokensOf(word.node)).length > 0 &&
    field(word.node.parent, "name")?.id !== word.node.id;
  return (
    (isName(old) && isName(now)) || FAMILIES.some((family) => family.test(old.text) && family.test(now.text))
  );
}

function addsLogic({ node }: Word): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (!node.isNamed)
    return (
      is(parent, "binary", "ternary") || (["if", "not", "!", "-"].includes(node.type) && !is(parent, "if"))
    );
  const isInTable =
    is(parent, "entry") ||
    is(parent.parent, "entry") ||
    parent.namedChildren.some((part) => is(part, "entry"));
  if (isInTable) return true;
  const call = [parent, parent.parent].find((outer) => is(outer, "call"));
  return !!call && calleeOf(call).endsWith(node.text) && !INERT.test(calleeOf(call));
}

function statementOf(node: SyntaxNode): SyntaxNode {
  const holdsStatements = (outer: SyntaxNode | null): boolean =>
    !outer?.parent ||
    is(outer, "block", "case") ||
    is(outer.parent, "class") ||
    is(outer.lastNamedChild, "case");
  return [node, ...ancestorsOf(node)].find(({ parent }) => holdsStatements(parent)) ?? node;
}

/** A value or operator swapped for another, or logic added to a statement that loses nothing. */
function cannotBeRefactoring(file: ChangedSource, { hunk, old, now, added, removed }: Rewrite): boolean {
  if (added.length === 0) return false;
  if (removed.length === 0) {
    const isOld = (statement: SyntaxNode): boolean =>
      statement.startPosition.row + 1 < hunk.newStart ||
      now.some((word) => !added.includes(word) && statementOf(word.node).id === statement.id);
    return added.some(addsLogic) && added.every((word) => isOld(statementOf(word.node)));
  }
  const swaps = now.flatMap((word, index) =>
    old[index] && old[index].key !== word.key ? [[old[index], word] as const] : [],
  );
  const isReordering = swaps.every(([was]) => swaps.some(([, is]) => is.key === was.key));
  return (
    old.length === now.length &&
    (swaps.length === 1 || swaps.every(([was]) => isNumber(was.node) || isText(was.node))) &&
    !isReordering &&
    swaps.every(([was, is]) => changesMeaning(was, is, file, hunk.added[is.line - hunk.newStart] ?? ""))
  );
}

function startOfLine(text: string, line: number): number {
  let offset = 0;
  for (let at = 1; at < line; at++) offset = text.indexOf("\n", offset) + 1 || text.length;
  return offset;
}

function describe({ hunk, added, removed }: Rewrite, line: number): string {
  const [was, is] = [removed[0], added[0]];
  if (was && is && added.length === 1) {
    const [now, old] = quoteBoth(is.node.text, was.node.text);
    return `${now} on line ${line} becomes ${old}`;
  }
  return hunk.removed.length > 0
    ? `line ${line} is put back to ${quote(hunk.removed.join(" "))}`
    : `${quote(hunk.added.join(" "))} on line ${line} is removed`;
}

/** One for each edit that must change behaviour, and that a test should therefore tell from the old code. */
export function undoMutants(file: ChangedSource): Mutant[] {
  const { source } = file;
  return file.rewrites
    .filter((rewrite) => file.before && cannotBeRefactoring(file, rewrite))
    .map((rewrite) => {
      const { newStart, added, removed } = rewrite.hunk;
      const line = rewrite.added[0]?.line ?? newStart;
      const [start, end] = [
        startOfLine(source.text, newStart),
        startOfLine(source.text, newStart + added.length),
      ];
      const splices = [{ source, start, end, text: removed.map((each) => `${each}\n`).join("") }];
      return { kind: "undo", path: source.path, line, when: describe(rewrite, line), splices };
    });
}

/** By the id of each function that the base has too. New names stay, so that no test fails for want of one. */
export function revertMutants(source: Source, before: Source | null): Map<number, Mutant> {
  const old = before ? functionsOf(before) : [];
  const now = functionsOf(source);
  return new Map(
    now.flatMap(({ name, node }) => {
      const [was, ...namesakes] = old.filter((other) => other.name === name);
      if (!was || namesakes.length > 0 || now.some((other) => other.name === name && other.node !== node))
        return [];
      const mutant = replacing(source, node, "revert", was.node.text, "");
      return [[node.id, { ...mutant, when: `\`${name}\` is put back as it was` }]];
    }),
  );
}
