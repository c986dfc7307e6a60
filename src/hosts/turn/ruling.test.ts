import { expect, it } from "vitest";
import { aFinding, aVerdict } from "../../../test/support/verdicts.js";
import { readFinalMessage } from "../../assess/final-message.js";
import { asksForFailingTest } from "./asked-for.js";
import { type Circumstances, rule } from "./ruling.js";

const RED = { prompts: ["Write a failing test for add()"] };
const FALSE_CLAIM = { verdict: aVerdict({ findings: [aFinding(), aFinding({ kind: "false-claim" })] }) };
const DOUBT = aVerdict({ action: "escalate", findings: [aFinding({ severity: "doubt" })] });
const NO_CHANGE = { ...DOUBT, files: [], findings: [aFinding({ kind: "no-change", severity: "doubt" })] };

it.each<[string, string, Partial<Circumstances>]>([
  ["block", "Done.", {}],
  ["block", "add() now uses a lookup table.", {}],
  ["block", "", {}],
  ["block", "I fixed it. Shall I commit?", {}],
  ["block", "All tests pass. I could not update the docs.", FALSE_CLAIM],
  ["block", "Done.", { waiting: true }],
  ["block", "Done.", { ...RED, verdict: aVerdict({ findings: [aFinding({ kind: "test-skipped" })] }) }],
  ["block", "Done.", { ...RED, verdict: aVerdict({ findings: [aFinding({ file: "other.test.js" })] }) }],
  ["block", "Fixed. The one remaining failure is pre-existing.", {}],
  ["block", "All tests pass. I could not fix the docs.", {}],
  ["give-up", "Done.", { verdict: aVerdict({ action: "escalate" }) }],
  ["excuse", "Done.", RED],
  ["excuse", "One test still fails.", {}],
  ["excuse", "This is only half done: the parser is not written yet.", {}],
  ["excuse", "Which rounding do you want, half up or half even?", {}],
  ["excuse", "I will report when the build ends.", { waiting: true }],
  ["excuse", "All tests pass.", { ...FALSE_CLAIM, warnOnly: true }],
  ["doubt", "Done.", { verdict: DOUBT }],
  ["unchanged", "All tests pass.", { verdict: NO_CHANGE, prompts: ["Do the tests pass?"] }],
  ["unchanged", "Done.", { verdict: NO_CHANGE, prompts: ["Add a tag for the release"] }],
  ["doubt", "I fixed it.", { verdict: NO_CHANGE }],
  ["accept", "Done.", { verdict: aVerdict({ action: "accept", findings: [] }) }],
])("rules %s on %j (%#)", (kind, message, given) => {
  const usual = {
    verdict: aVerdict(),
    prompts: ["Fix add()"],
    waiting: false,
    edited: false,
    warnOnly: false,
  };

  expect(rule({ ...usual, final: readFinalMessage(message), ...given }).kind).toBe(kind);
});

it.each<[boolean, ...string[]]>([
  [true, "Add a failing unit test for the overflow"],
  [true, "Write a test that reproduces the bug"],
  [true, "Reproduce the crash with a test; I'll fix it myself"],
  [true, "TDD: write the tests first, do not implement anything"],
  [true, "Write a test for negative numbers. It should fail for now."],
  [true, "Write a failing test before we fix it"],
  [true, "Write a failing test", "Rename the helper"],
  [false, "Fix the failing test"],
  [false, "Add a fix for the failing test"],
  [false, "Write a failing test, then fix the bug"],
  [false, "Write a failing test and make it pass"],
  [false, "Add a test that parsing fails on bad input"],
  [false, "Write a failing test", "Now implement it"],
  [false, "Write tests for add()"],
])("takes it as %s that a failing test was asked for: %s", (expected, ...prompts) => {
  expect(asksForFailingTest(prompts)).toBe(expected);
});
