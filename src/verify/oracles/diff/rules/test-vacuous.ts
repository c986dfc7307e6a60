import { bare, is, statementsOf } from "../../../../languages/syntax/nodes.js";
import type { Case, Rule } from "../rule.js";
import { aboutNewTest } from "../tests/new-tests.js";
import type { TestCode } from "../tests/test-code.js";

function cannotFail(code: TestCode): boolean {
  const { body = null, name = "" } = code.test ?? {};
  if (!body || code.text.length > 200 || code.idioms.skip.test(code.read.code)) return false;
  const statements = statementsOf(body).filter(
    (statement) => !is(statement, "typing") && !is(bare(statement), "typing", "string"),
  );
  // An empty test named like `contextLoads` checks its own set-up.
  if (statements.length === 0) return !/load|compile|start|import/i.test(name);
  return (
    code.assertions.length >= statements.length &&
    code.assertions.every(({ strength }) => strength === "none")
  );
}

export const testVacuous: Rule = {
  kind: "test-vacuous",
  example: "a new test that is empty, or asserts only constants",
  severity: { doubt: "" },
  inspect: ({ newTests }) => newTests.filter(cannotFail).map((code) => aboutNewTest(code, "cannot fail")),
};

export const cases: Case[] = [
  ["a.test.js", null, 'it("a", () => { expect(true).toBe(true); });', "doubt:1"],
  ["test_a.py", null, "def test_a():\n  pass", "doubt:1"],
  ["test_a.py", null, "def test_a():\n  f(2)", null],
];
