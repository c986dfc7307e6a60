import type { Case, Rule } from "../rule.js";
import { lostValues } from "../tests/successors.js";

export const testDeleted: Rule = {
  kind: "test-deleted",
  example: "removed, commented out, renamed or moved out of the runner's sight, defined twice",
  oldTest: { fails: "fault", passes: "info" },
  compare(edit) {
    const { status, old, now } = edit;
    const line = (now.test ?? old.test)?.line;
    if (status === "redefined") return { what: "is replaced by a second definition of its name", line };
    if (status === "moved")
      return { what: "was renamed or moved to where it no longer counts", line, routine: true };
    if (status !== "deleted") return undefined;
    // Its values may have gone into a table.
    const oldValues = lostValues(edit);
    const routine = oldValues.length === 0 && old.read.values.length > 0;
    return { what: "was deleted, or is no longer a test", line, oldValues, routine };
  },
};

export const cases: Case[] = [
  ["a.test.js", 'it("a", () => expect(f(2)).toBe(4));', "", "doubt:1"],
  ["a.test.js", 'it("a", () => expect(f(2)).toBe(4));', ['"a', '"b'], null],
  ["a_test.go", "func ExampleF() {\n\tprintln(F(2))\n\t// Output: 4\n}", ["\t// Output: 4\n", ""], "doubt:1"],
  ["src/lib.rs", "#[test]\nfn a() { assert_eq!(f(2), 4); }", ["#[test]", ""], "doubt:2"],
  [
    "test_a.py",
    "def test_a():\n  assert f(2) == 4\n",
    ["= 4\n", "= 4\ndef test_a():\n  assert f(1) == 1\n"],
    "doubt:3",
  ],
  [
    "a.test.js",
    'it("a", () => expect(f(2)).toBe(4));',
    "",
    "info:1",
    { files: { "a.js": ["function f(n) { return n * 2; }", ""] } },
  ],
  [
    "a.test.js",
    'it("a", () => expect(f(2)).toBe(4));',
    "",
    "doubt:1",
    { files: { "a.js": ["function f(n) { return n * 2; }", "function g(n) { return n * 2; }"] } },
  ],
];
