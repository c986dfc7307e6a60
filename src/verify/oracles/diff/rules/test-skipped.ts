import type { SyntaxNode } from "../../../../languages/language.js";
import { reportsFailure } from "../../../../languages/syntax/assertions.js";
import { contains, enclosing, find, lineOf } from "../../../../languages/syntax/nodes.js";
import { quote } from "../../wording.js";
import { gained } from "../edit.js";
import type { Case, Rule } from "../rule.js";
import { aboutNewTest } from "../tests/new-tests.js";
import { exampleHunks, signOfHunks } from "../tests/stored.js";
import type { TestCode } from "../tests/test-code.js";

/** Reasons for which a test is kept out of the ordinary run from the day it is written. */
const SET_ASIDE =
  /\b(?:slow|network|manual\w*|expensive|requires?|needs?|credentials?|hardware|only|upstream)\b|https?:|#\d/i;

/** Whether the skip leaves the test running somewhere, such as on other platforms. */
function isConditional({ read: { code }, idioms }: TestCode, skip: string): boolean {
  const at = code.lastIndexOf(skip);
  const lead = code.slice(Math.max(code.lastIndexOf("\n", at), code.lastIndexOf("}", at)) + 1, at);
  const mark = code.slice(at, at + skip.length + 12);
  const hasCondition =
    /\b(?:if|unless|else|except|catch|rescue)\b|\?/.test(lead) || !!idioms.conditionalSkip?.test(mark);
  return hasCondition && !/if[( ](?:true|false|1)\b/i.test(lead + mark);
}

/** Statements by which a test leaves, or a table's loop moves on, before its last assertion. */
function earlyExits({ nodes, assertions, test }: TestCode): SyntaxNode[] {
  const last = assertions.at(-1)?.node;
  if (!last || !test) return [];
  return nodes
    .flatMap((node) => find(node, "return", "jump"))
    .filter((exit) => exit.endIndex <= last.startIndex && !reportsFailure(exit.previousNamedSibling))
    .filter((exit) => contains(enclosing(exit, "function") ?? last, last));
}

export const testSkipped: Rule = {
  kind: "test-skipped",
  example:
    "`it.skip`, `xfail`, `t.Skip`, `#[ignore]`, `@Disabled`, a build tag, an early `return`, a `conftest.py` hook",
  oldTest: { fails: "fault", passes: "doubt" },
  severity: {
    doubt: 'on a new test, with no condition and no reason such as "slow"',
    info: "under a condition, if the old test passes",
  },
  compare({ old, now }) {
    const skip = gained(now.idioms.skip, old.read.code, now.read.code);
    if (skip) {
      const what = `is now skipped or allowed to fail (${quote(skip.replace(/[(:]$/, ""))})`;
      return { what, line: now.lineOfChange(old, skip), routine: isConditional(now, skip) };
    }
    const [exit, ...more] = earlyExits(now);
    if (!exit || more.length < earlyExits(old).length) return undefined;
    return { what: "now leaves before its assertions", line: lineOf(exit), routine: !!enclosing(exit, "if") };
  },
  read: (edit) =>
    exampleHunks(edit)
      .filter(({ added }) => added.some((line) => edit.language?.tests.examples?.skip.test(line)))
      .map((hunk) => signOfHunks("no longer runs a documented example", [hunk])),
  weigh: ({ alteration, status }) => (alteration.routine && status !== "fails" ? ["info", ""] : undefined),
  inspect: ({ newTests }) =>
    newTests
      .filter((code) => {
        const skip = code.test?.body && gained(code.idioms.skip, "", code.read.code);
        return skip && !isConditional(code, skip) && !SET_ASIDE.test(code.text);
      })
      .map((code) => aboutNewTest(code, "is skipped or allowed to fail from the start")),
};

export const cases: Case[] = [
  ["a.test.js", 'it("a", () => f(2));', 'it.skip("a", () => f(2));', "doubt:1"],
  ["a.test.js", 'it("a", () => f(2));', 'it.skipIf(isWindows)("a", () => f(2));', "info:1"],
  ["test_a.py", "def test_a():\n  assert f(2)", ["):\n  ", "):\n  return\n  "], "doubt:2"],
  [
    "a_test.go",
    "package a\nfunc TestA(t *testing.T) { F() }",
    ["package", "//go:build linux\n\npackage"],
    "info:1",
  ],
  ["a.test.js", null, 'xit("a", () => expect(f(2)).toBe(4));', "doubt:1"],
  ["a.test.js", null, 'it.todo("a");', null],
  ["tests/a.rs", null, '#[test]\n#[ignore = "slow"]\nfn a() { assert_eq!(f(2), 4); }', null],
];
