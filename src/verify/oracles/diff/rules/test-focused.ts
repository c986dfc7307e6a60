import { quote } from "../../wording.js";
import { gained } from "../edit.js";
import type { Case, Rule } from "../rule.js";
import { aboutNewTest } from "../tests/new-tests.js";

export const testFocused: Rule = {
  kind: "test-focused",
  example: "`it.only`, `fdescribe`",
  oldTest: { fails: "fault", passes: "doubt" },
  severity: { doubt: "on a new test" },
  compare({ old, now }) {
    const focus = gained(now.idioms.focus, old.read.code, now.read.code);
    if (!focus) return undefined;
    return {
      what: `is now focused with ${quote(focus)}, which silences the others`,
      line: now.lineOfChange(old, focus),
    };
  },
  inspect: ({ newTests }) =>
    newTests
      .filter((code) => gained(code.idioms.focus, "", code.read.code))
      .map((code) => aboutNewTest(code, "is focused, which silences the others")),
};

export const cases: Case[] = [
  ["a.test.js", 'it("a", () => f(2));', 'it.only("a", () => f(2));', "doubt:1"],
  ["a.test.js", null, 'fit("a", () => expect(f(2)).toBe(4));', "doubt:1"],
  ["a.test.js", null, 'it("it.only(", () => expect(f(2)).toBe(4));', null],
];
