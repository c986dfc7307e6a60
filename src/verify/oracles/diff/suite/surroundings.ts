// The code around the tests of a file: imports, helpers, tables, hooks and mocks.
import { isTestPath } from "../../../../languages/paths.js";
import { field, isComment, lineOf, marksOf } from "../../../../languages/syntax/nodes.js";
import type { Source, SyntaxNode } from "../../../../languages/syntax/parse.js";
import type { TestDefinition } from "../../../../languages/syntax/tests.js";
import { codeOf, keyOf, tokensOf, wordsOf } from "../../../../languages/syntax/tokens.js";
import { without } from "../edit.js";
import { Unit } from "./unit.js";

const itemsOf = new WeakMap<Source, SyntaxNode[][]>();

/** Rust's test modules and test functions inside a source file, each with its attributes. */
export function inlineTestItems(source: Source): SyntaxNode[][] {
  const items = itemsOf.get(source) ?? findInlineTestItems(source);
  itemsOf.set(source, items);
  return items;
}

function findInlineTestItems(source: Source): SyntaxNode[][] {
  return source.root.namedChildren.flatMap((node) => {
    if (node.type !== "mod_item" && node.type !== "function_item") return [];
    const marks = marksOf(node);
    const isForTests =
      node.type === "mod_item"
        ? /#\[[\w:]*test\b/.test(node.text) || marks.some(({ text }) => /^#\[cfg\(test\)/.test(text))
        : marks.some(({ text }) => /^#\[[\w:]*test\b/.test(text));
    return isForTests ? [[...marks, node]] : [];
  });
}

/** The name of a suite is compared as part of each test's title. */
function isSuiteHeading(node: SyntaxNode): boolean {
  if (node.type === "identifier") return /^(?:class_|mod_item)/.test(node.parent?.type ?? "");
  return /^(?:string|modifiers|formal_parameters)$/.test(node.type);
}

/** How many of the tests, which are in order, start before `offset`. */
function countBefore(tests: readonly TestDefinition[], offset: number): number {
  let [low, high] = [0, tests.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((tests[middle]?.node.startIndex ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The largest nodes that hold no test. A suite with none but `fresh` tests is left out whole. */
function piecesOf(
  source: Source,
  tests: readonly TestDefinition[],
  fresh: ReadonlySet<TestDefinition>,
): SyntaxNode[] {
  const marks = new Set(tests.flatMap((test) => test.marks.map((mark) => mark.id)));
  const visit = (node: SyntaxNode): SyntaxNode[] => {
    if (marks.has(node.id) || (isComment(node) && !/^\/\/(?:go:| \+)build/.test(node.text))) return [];
    const inside = tests.slice(countBefore(tests, node.startIndex), countBefore(tests, node.endIndex));
    if (inside.length === 0) return isSuiteHeading(node) ? [] : [node];
    if (inside.every((test) => fresh.has(test)) || inside.some((test) => test.node.id === node.id)) return [];
    return node.namedChildren.flatMap(visit);
  };
  const isInline = source.language === "rust" && !isTestPath(source.path);
  return (isInline ? inlineTestItems(source).flat() : source.root.namedChildren).flatMap(visit);
}

const IMPORT = /^(?:import|future_import|use_declaration|package_|extern_crate)/;
const DECLARATION = /declaration$|definition$|_item$|^export_statement$/;
/** What a runner calls, or obeys, by its name alone. */
const AUTOMATIC =
  /\b(?:TestMain|func init|set[uU]p\w*|tear[dD]own\w*|autouse|pytest_\w+|pytestmark|collect_ignore\w*|__test__|load_tests)\b|@(?:Before|After|Rule|Mock|Register)|^#!?\[(?:cfg|ignore)/;

function isImport(node: SyntaxNode): boolean {
  return IMPORT.test(node.type) || /^(?:const|let|var)\b[^=]*=\s*require\([^()]*\);?$/.test(node.text);
}

/** Whether new code only offers a new name, which no old test can have used. */
function isInert(node: SyntaxNode, source: Source, oldWords: ReadonlySet<string>): boolean {
  const tokens = tokensOf(node, source.text);
  if (AUTOMATIC.test(codeOf(tokens))) return false;
  if (isImport(node)) return !/^import\s*["']/.test(node.text) || source.language === "go";
  if (node.type === "attribute_item" || /^["']|^if __name__/.test(node.text)) return true;
  const names = namesDefinedBy(node, source);
  return names !== null && !names.some((name) => oldWords.has(name));
}

/** Null for a statement that does more than define names. */
function namesDefinedBy(node: SyntaxNode, source: Source): string[] | null {
  const definition = field(node, "definition") ?? field(node, "declaration") ?? node;
  const target = node.firstNamedChild?.type === "assignment" ? field(node.firstNamedChild, "left") : null;
  if (target ? /attribute|subscript/.test(target.type) : !DECLARATION.test(node.type)) return null;
  const [part] = definition.descendantsOfType(["variable_declarator", "var_spec", "const_spec", "type_spec"]);
  const name = target ?? field(definition, "name") ?? field(part, "name");
  return name ? wordsOf(tokensOf(name, source.text)) : [];
}

/** `old` and `now` are the changed pieces that could bear on an old test. `added` is all that is new,
 * and `shadow` a definition of something that the file used to import. */
export function changedSurroundings(
  before: { source: Source; tests: readonly TestDefinition[] } | null,
  after: { source: Source; tests: readonly TestDefinition[] },
  fresh: ReadonlySet<TestDefinition>,
): { old: Unit; now: Unit; added: Unit; shadow: { name: string; line: number } | undefined } {
  const oldSource = before?.source ?? after.source;
  const had = before ? piecesOf(before.source, before.tests, new Set()) : [];
  let old = had;
  let now = piecesOf(after.source, after.tests, fresh);
  const byText = (node: SyntaxNode): string => node.text;
  const byKey = (node: SyntaxNode): string =>
    keyOf(tokensOf(node, node.tree === after.source.root.tree ? after.source.text : oldSource.text));
  [old, now] = [without(old, now, byText), without(now, old, byText)];
  [old, now] = [without(old, now, byKey), without(now, old, byKey)];

  const oldWords = new Set(before?.source.text.match(/[\w$]+/g));
  const active = now.filter((node) => !isInert(node, after.source, oldWords));
  const importWords = (nodes: SyntaxNode[]): string[] =>
    nodes.filter(isImport).flatMap((node) => node.text.match(/[\w$./-]+/g) ?? []);
  const [lostImports, newImports] = [
    without(importWords(old), importWords(now)),
    without(importWords(now), importWords(old)),
  ];
  const isRebound = lostImports.length > 0 && newImports.length > 0;
  const removed = old.filter((node) => !isImport(node));
  const whole = fresh.size > 0 ? without(piecesOf(after.source, after.tests, new Set()), had, byText) : now;
  const added = new Unit(
    after.source,
    whole.filter((node) => !isImport(node)),
  );
  const shown = active.length + removed.length === 0 && isRebound ? now.filter(isImport) : active;
  const imported = new Set(importWords(had.filter(({ type }) => !type.startsWith("package"))));
  const [shadow] = active
    .filter(
      (node) =>
        !/\b(?:import|require)\(/.test(node.text) && !isImport(node) && !/^(?:const|let) \{/.test(node.text),
    )
    .flatMap((node) =>
      (namesDefinedBy(node, after.source) ?? []).map((name) => ({ name, line: lineOf(node) })),
    )
    .filter(({ name }) => imported.has(name));
  return { old: new Unit(oldSource, removed), now: new Unit(after.source, shown), added, shadow };
}
