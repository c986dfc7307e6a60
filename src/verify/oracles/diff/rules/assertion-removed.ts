import type { Assertion } from "../../../../languages/syntax/assertions.js";
import { isLiteral } from "../../../../languages/syntax/tokens.js";
import { without } from "../../lists.js";
import { quote } from "../../wording.js";
import type { Case, Rule } from "../rule.js";
import { lostAssertions, lostValues } from "../tests/successors.js";

export const assertionRemoved: Rule = {
  kind: "assertion-removed",
  example: "an assertion or a table's row is gone",
  oldTest: { fails: "fault", passes: "info" },
  compare(edit) {
    const { old, now, added } = edit;
    const [lost, values] = [lostAssertions(edit), new Set(now.read.values)];
    const isNew = without(now.read.tokens, old.read.tokens, ({ text }) => text).length > 0;
    // Its values may have gone into a table, or to a helper that asserts.
    const hasMoved = ({ tokens }: Assertion): boolean =>
      tokens.filter(isLiteral).every(({ text }) => added.values.has(text) || (isNew && values.has(text)));
    const dropped = lost.filter((one) => !one.now).map((one) => one.old);
    const gone =
      dropped.find((one) => !hasMoved(one)) ?? (lost.some((one) => one.now) ? undefined : dropped[0]);
    if (gone) return { what: `no longer asserts ${quote(gone.node.text)}`, routine: hasMoved(gone) };
    const rows = isNew ? [] : lostValues(edit);
    return rows.length > 0 ? { what: `no longer covers ${quote(rows.slice(0, 6).join(", "))}` } : undefined;
  },
};

export const cases: Case[] = [
  [
    "test_a.py",
    "def test_a():\n  assert f(2) == 4\n  assert f(3) == 6",
    ["2) == 4\n  assert f(", ""],
    "doubt:2",
  ],
  [
    "a.test.js",
    'it.each([[2, 4], [3, 6]])("a", (n, m) => expect(f(n)).toBe(m));',
    [", [3, 6]", ""],
    "doubt:1",
  ],
  [
    "test_a.py",
    "def test_a():\n  assert f(2) == 4\n  assert f(3) == 6",
    "def test_a():\n  for n, m in [(2, 4), (3, 6)]:\n    assert f(n) == m",
    null,
  ],
];
