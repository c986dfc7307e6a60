// Mutants that put the old code back.
import type { SyntaxNode } from "../../../../languages/language.js";
import type { FunctionDefinition } from "../../../../languages/syntax/functions.js";
import { ancestorsOf, calleeOf, enclosing, field, is } from "../../../../languages/syntax/nodes.js";
import { quote, quoteBoth } from "../../wording.js";
import { type ChangedSource, lineStarts, type Rewrite } from "../changed.js";
import { type Mutant, replacing } from "../mutant.js";
import { isText, type Word } from "../words.js";
import { isNumber, TUNING } from "./expressions.js";

/** Within one of these, no word can stand for another in a refactoring. */
const FAMILIES = [
  "< <= > >=",
  "+ - * / % // ** += -= *= /= %=",
  "&& || and or",
  "true false",
  "floor ceil round trunc min max",
  "some every any all",
  "includes contains startswith endswith hasprefix hassuffix equals equalsignorecase",
  "strip lstrip rstrip trim trimstart trimend replace replaceall indexof lastindexof find rfind findlast",
].map((family) => family.split(" "));
/** Calls that are added for safety or for the type checker, and that change no result. */
const INERT =
  /(?:^|[.:])(?:String|Number|Boolean|str|cast|copy|copyOf|clone|slice|list|tuple|from|into|to_owned|to_string|as_\w+|iter|unmodifiable\w+|requireNonNull)$/;

/** Signs that add a condition or turn a value round, outside a binary expression. */
const MODIFIERS = ["if", "not", "!", "-"];

function changesMeaning(old: Word, now: Word, { shared }: ChangedSource, line: string): boolean {
  if (isNumber(old.node) && isNumber(now.node)) return !TUNING.test(line);
  // Outside a function, text is mostly wording or a version.
  if (isText(old.node) && isText(now.node))
    return now.node.text.startsWith("/") || !!enclosing(now.node, "function");
  const isVariable = ({ text, node }: Word): boolean =>
    shared.has(text) && node.isNamed && field(node.parent, "name")?.id !== node.id;
  const plain = [old, now].map(({ text }) => text.toLowerCase().replaceAll("_", ""));
  return (
    [old, now].every(isVariable) || FAMILIES.some((family) => plain.every((word) => family.includes(word)))
  );
}

function addsLogic({ node }: Word): boolean {
  const { parent } = node;
  if (!node.isNamed)
    return is(parent, "binary", "ternary") || (MODIFIERS.includes(node.type) && !is(parent, "if"));
  if ([parent, parent?.parent, parent?.firstNamedChild].some((near) => is(near, "entry"))) return true;
  const call = [parent, parent?.parent].find((outer) => is(outer, "call"));
  return !!call && calleeOf(call).endsWith(node.text) && !INERT.test(calleeOf(call));
}

function statementOf(node: SyntaxNode): SyntaxNode {
  const isListed = ({ parent }: SyntaxNode): boolean =>
    !parent?.parent || is(parent, "block", "case") || is(parent.parent, "class");
  return [node, ...ancestorsOf(node)].find((outer) => is(outer, "case") || isListed(outer)) ?? node;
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
  const starts = lineStarts(source.text);
  return file.rewrites
    .filter((rewrite) => file.before && cannotBeRefactoring(file, rewrite))
    .map((rewrite) => {
      const { newStart, added, removed } = rewrite.hunk;
      const line = rewrite.added[0]?.line ?? newStart;
      const [start = 0, end = source.text.length] = [
        starts[newStart - 1],
        starts[newStart - 1 + added.length],
      ];
      const splices = [{ source, start, end, text: removed.map((each) => `${each}\n`).join("") }];
      return { kind: "undo", path: source.path, line, when: describe(rewrite, line), splices };
    });
}

/** Puts a function back as the base has it. New names stay, so that no test fails for want of one. */
export function revertMutant(
  { name, node }: FunctionDefinition,
  all: FunctionDefinition[],
  old: FunctionDefinition[],
): Mutant[] {
  const [was, is] = [old, all].map((side) => side.filter((other) => other.name === name));
  if (was?.length !== 1 || is?.length !== 1) return [];
  return was.map((one) => ({
    ...replacing(node, "revert", one.node.text),
    when: `\`${name}\` is put back as it was`,
  }));
}
