import { expect, it } from "vitest";
import { aFinding, aVerdict } from "../../../test/support/verdicts.js";
import { readFinalMessage } from "../../assess/final-message.js";
import { type Circumstances, rule } from "./ruling.js";

const RED = { wantsFailingTest: true };
const FALSE_CLAIM = { verdict: aVerdict({ findings: [aFinding(), aFinding({ kind: "false-claim" })] }) };
const WORDS_ONLY = { verdict: aVerdict({ findings: [aFinding({ kind: "false-claim" })] }) };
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
  ["unchanged", "All tests pass.", { verdict: NO_CHANGE, wantsChange: false }],
  ["doubt", "Done.", { verdict: { ...NO_CHANGE, findings: [] } }],
  ["block", "I added `test_x`.", WORDS_ONLY],
  ["give-up", "I added `test_x`.", { ...WORDS_ONLY, corrected: true }],
  ["block", "All tests pass.", { ...FALSE_CLAIM, corrected: true }],
  ["doubt", "I fixed it.", { verdict: NO_CHANGE }],
  ["accept", "Done.", { verdict: aVerdict({ action: "accept", findings: [] }) }],
])("rules %s on %j (%#)", (kind, message, given) => {
  const usual = {
    verdict: aVerdict(),
    wantsChange: true,
    wantsFailingTest: false,
    corrected: false,
    waiting: false,
    edited: false,
    warnOnly: false,
  };

  expect(rule({ ...usual, final: readFinalMessage(message), ...given }).kind).toBe(kind);
});
