import { without } from "../../lists.js";
import type { Case, Rule } from "../rule.js";
import { lostAssertions } from "../tests/successors.js";

export const testEmptied: Rule = {
  kind: "test-emptied",
  example: "no assertion is left that can fail",
  oldTest: { fails: "fault", passes: "doubt" },
  compare(edit) {
    const { old, now } = edit;
    if (!now.test || now.assertions.some(({ strength }) => strength !== "none")) return undefined;
    if (lostAssertions(edit).every((lost) => lost.old.strength === "none")) return undefined;
    // It may now call a helper that asserts.
    const callsHelper = now.assertions.length === 0 && without(now.read.names, old.read.names).length > 0;
    return {
      what: "no longer asserts anything that can fail",
      line: now.test.line,
      routine: callsHelper && without(old.read.values, now.read.values).length === 0,
    };
  },
};

export const cases: Case[] = [
  ["a.test.js", 'it("a", () => { expect(f(2)).toBe(4); });', 'it("a", () => {});', "doubt:1"],
  ["test_a.py", "def test_a():\n  assert f(2) == 4", ["f(2) == 4", "True"], "doubt:1"],
  ["test_a.py", "def test_a():\n  assert f(2) == 4", "def test_a():\n  doubles(2, 4)", null],
];
