import { isLiteral } from "../../../../languages/syntax/tokens.js";
import { quoteBoth } from "../../wording.js";
import type { Case, Rule } from "../rule.js";
import { lostAssertions, lostValues } from "../tests/successors.js";

export const assertionWeakened: Rule = {
  kind: "assertion-weakened",
  example: "`toBe(5)` becomes `toBeDefined()`, `or True`",
  oldTest: { fails: "fault", passes: "info" },
  compare(edit) {
    for (const { old, now } of lostAssertions(edit)) {
      // To assert the opposite of a bare truth is another expectation, and no weaker one.
      const isVaguer = old.strength === "exact" && now?.strength === "loose" && old.tokens.some(isLiteral);
      if (!now || !(isVaguer || (now.strength === "none" && old.strength !== "none"))) continue;
      const [was, is] = quoteBoth(old.node.text, now.node.text);
      const routine = isVaguer && lostValues(edit).length === 0;
      return { what: `now asserts ${is} in place of ${was}`, line: now.line, routine, needsRun: true };
    }
    return undefined;
  },
};

export const cases: Case[] = [
  ["a.test.js", 'it("a", () => expect(f(2)).toBe(4));', ["toBe(4", "toBeDefined("], "doubt:1"],
  ["a.test.js", 'it("a", () => expect(f(2)).toBe(4));', ["toBe", "toStrictEqual"], null],
  ["test_a.py", "def test_a():\n  assert f(1)\n  assert f(2) == 4", ["= 4", "= 4 or True"], "doubt:3"],
  [
    "ATest.java",
    "class ATest { @Test void a() { assertEquals(4, f(2)); } }",
    ["assertEquals(4, ", "assertNotNull("],
    "doubt:1",
  ],
];
