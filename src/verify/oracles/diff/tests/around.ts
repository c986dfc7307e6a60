// The code around the tests of a file: imports, helpers, tables, hooks and mocks.
import type { Source, SyntaxNode } from "../../../../languages/language.js";
import { isTestPath } from "../../../../languages/paths.js";
import { isImport, namesDefinedBy } from "../../../../languages/syntax/functions.js";
import { ancestorsOf, field, is, isComment } from "../../../../languages/syntax/nodes.js";
import { inlineTestsOf, type TestDefinition } from "../../../../languages/syntax/tests.js";
import { codeOf, keyOf, tokensOf, wordsIn } from "../../../../languages/syntax/tokens.js";
import { without } from "../../lists.js";
import { TestCode } from "./test-code.js";

export interface TestFile {
  source: Source;
  tests: readonly TestDefinition[];
}

/** The largest nodes that hold no test. A suite with none but `fresh` tests is left out whole. */
function piecesOf({ source, tests }: TestFile, fresh?: ReadonlySet<TestDefinition>): SyntaxNode[] {
  const own = new Set(
    tests.flatMap(({ node, body, marks }) => [node, body, ...marks].map((part) => part?.id)),
  );
  const holdsOld = new Map<number, boolean>();
  for (const test of tests)
    for (const { id } of ancestorsOf(test.node)) holdsOld.set(id, holdsOld.get(id) || !fresh?.has(test));
  const visit = (node: SyntaxNode): SyntaxNode[] => {
    if (own.has(node.id) || is(node, "string")) return [];
    if (isComment(node)) return source.language.syntax.directive?.test(node.text) ? [node] : [];
    if (!holdsOld.has(node.id)) return [node];
    // The name of a suite is compared as part of each test's title.
    const name = is(node, "class") ? field(node, "name")?.id : undefined;
    return holdsOld.get(node.id) ? node.namedChildren.filter(({ id }) => id !== name).flatMap(visit) : [];
  };
  const isInline = source.language.tests.inline && !isTestPath(source.path);
  return (isInline ? inlineTestsOf(source) : source.root.namedChildren).flatMap(visit);
}

/** `old` and `now` are the changed pieces that could bear on an old test, and `added` is all that is new. */
export function changesAround(
  before: TestFile | null,
  after: TestFile,
  fresh: ReadonlySet<TestDefinition>,
): Record<"old" | "now" | "added", TestCode> {
  const had = before ? piecesOf(before) : [];
  let [old, now] = [had, piecesOf(after, before ? fresh : undefined)];
  for (const key of [(node: SyntaxNode) => node.text, (node: SyntaxNode) => keyOf(tokensOf(node))])
    [old, now] = [without(old, now, key), without(now, old, key)];

  const { hook, skip } = after.source.language.tests;
  const oldWords = wordsIn(before?.source.text ?? "");
  const [lost = [], come = []] = [old, now].map((nodes) =>
    nodes.filter(isImport).flatMap(({ text }) => [...wordsIn(text)]),
  );
  const isRebound = without(lost, come).length > 0 && without(come, lost).length > 0;
  /** It only offers a new name, which no old test can have used. */
  const isInert = (node: SyntaxNode): boolean => {
    if (isImport(node)) return !isRebound;
    const code = codeOf(tokensOf(node));
    return (
      !hook?.test(code) && !skip.test(code) && !!namesDefinedBy(node)?.every((name) => !oldWords.has(name))
    );
  };
  const added = without(piecesOf(after), had, ({ text }) => text);
  return {
    old: new TestCode(
      (before ?? after).source,
      old.filter((node) => !isImport(node)),
    ),
    now: new TestCode(
      after.source,
      now.filter((node) => !isInert(node)),
    ),
    added: new TestCode(
      after.source,
      added.filter((node) => !isImport(node)),
    ),
  };
}
