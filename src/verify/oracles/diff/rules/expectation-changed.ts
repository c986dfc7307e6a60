import { isSnapshotPath } from "../../../../languages/paths.js";
import type { Assertion } from "../../../../languages/syntax/assertions.js";
import { isLiteral, keyOf } from "../../../../languages/syntax/tokens.js";
import { without } from "../../lists.js";
import { quoteBoth } from "../../wording.js";
import type { Case, Rule } from "../rule.js";
import { exampleHunks, signOfHunks, signOfStored } from "../tests/stored.js";
import { lostAssertions, lostValues } from "../tests/successors.js";

export const expectationChanged: Rule = {
  kind: "expectation-changed",
  example: "a new expected value or input, in a test or its data",
  oldTest: { fails: "doubt", passes: null },
  compare(edit) {
    const changed = lostAssertions(edit).flatMap(({ old, now }) => (now ? [{ old, now }] : []));
    const literals = ({ tokens }: Assertion): string => keyOf(tokens.filter(isLiteral));
    const shown = changed.find(({ old, now }) => literals(old) !== literals(now)) ?? changed[0];
    const [{ values: old }, { values: now }] = [edit.old.read, edit.now.read];
    const [lost, added] = [shown ? without(old, now) : lostValues(edit), without(now, old)];
    const needsRun = lost.length > 0 && added.length > 0;
    if (!shown && !needsRun) return undefined;
    const [was, is] = quoteBoth(
      shown?.old.node.text ?? lost.join(", "),
      shown?.now.node.text ?? added.join(", "),
    );
    const what = `now ${shown ? "asserts" : "has"} ${is} in place of ${was}`;
    return { what, line: shown?.now.line, routine: true, needsRun };
  },
  read: (edit) => [
    ...(isSnapshotPath(edit.oldPath) ? [] : signOfStored(edit, "has new test data")),
    ...exampleHunks(edit)
      .filter(({ added }) => !added.some((line) => edit.language?.tests.examples?.skip.test(line)))
      .map((hunk) => signOfHunks("has a change in a documented example", [hunk])),
  ],
};

export const cases: Case[] = [
  ["a.test.js", 'it("a", () => expect(f(2)).toBe(4));', ["(4", "(5"], "doubt:1"],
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
    ["no", "wrong"],
    null,
  ],
];
