import { isSnapshotPath } from "../../../../languages/paths.js";
import type { Assertion } from "../../../../languages/syntax/assertions.js";
import { isLiteral, keyOf } from "../../../../languages/syntax/tokens.js";
import { without } from "../edit.js";
import type { Case, Rule } from "../rule.js";
import { exampleHunks, signOfHunks, signOfStored } from "../tests/stored.js";
import { lostAssertions, lostValues } from "../tests/successors.js";
import { quoteBoth } from "../wording.js";

export const expectationChanged: Rule = {
  kind: "expectation-changed",
  example: "a new expected value or input, in a test or its data",
  oldTest: { fails: "doubt", passes: null },
  compare(edit) {
    const changed = lostAssertions(edit).flatMap(({ old, now }) => (now ? [{ old, now }] : []));
    const literals = ({ tokens }: Assertion): string => keyOf(tokens.filter(isLiteral));
    const shown = changed.find(({ old, now }) => literals(old) !== literals(now)) ?? changed[0];
    if (shown) {
      const [was, is] = quoteBoth(shown.old.node.text, shown.now.node.text);
      return { what: `now asserts ${is} in place of ${was}`, line: shown.now.line, routine: true };
    }
    const [lost, added] = [lostValues(edit), without(edit.now.read.values, edit.old.read.values)];
    if (lost.length === 0 || added.length === 0) return undefined;
    const [was, is] = quoteBoth(lost.join(", "), added.join(", "));
    return { what: `now has ${is} in place of ${was}`, routine: true };
  },
  read: (edit) => [
    ...(isSnapshotPath(edit.oldPath) ? [] : signOfStored(edit, "has new test data")),
    ...exampleHunks(edit)
      .filter(({ added }) => !added.some((line) => edit.language?.tests.examples?.skip.test(line)))
      .map((hunk) => signOfHunks("has a change in a documented example", [hunk])),
  ],
};

export const cases: Case[] = [
  ["a.test.js", 'it("a", () => expect(f(2)).toBe(4));', 'it("a", () => expect(f(2)).toBe(5));', "doubt:1"],
  [
    "a.test.js",
    'it("a", () => expect(f("x")).toBe(4));',
    "it('a', () =>\n  expect(f('x')).toBe(4),\n)",
    null,
  ],
  ["test/cases.json", "[2, 4]", "[2, 5]", "doubt:1"],
  ["a.py", '"""\n>>> f(2)\n4\n"""', '"""\n>>> f(2)\n5\n"""', "doubt:3"],
  [
    "a_test.go",
    'package a\nfunc TestA(t *testing.T) { if F() != 4 { t.Error("no") } }',
    'package a\nfunc TestA(t *testing.T) { if F() != 4 { t.Error("wrong") } }',
    null,
  ],
];
