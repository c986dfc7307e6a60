import { expect, it } from "vitest";
import { judgeExamples } from "./judge.js";

const gives = (text) => ({ status: "returned", text, ms: 1 });
const crash = (error = "KeyError") => ({ status: "raised", error, text: "no such", isInside: true, ms: 1 });
const refusal = { ...crash("ValueError"), isMeant: true };
const value = (mood, text) => [{ mood, text, isError: false }];
const error = (mood, text) => [{ mood, text, isError: true }];

it.each([
  ["a stated result that is reached", value("unclear", "2"), gives("1"), gives("2"), "fix"],
  ["one that is not", value("unclear", "2"), gives("1"), gives("3"), "example-failed"],
  ["the bug's own output, changed", value("unclear", "1"), gives("1"), gives("3"), "behaviour-changed"],
  ["the bug's own output, unchanged", value("unclear", "1"), gives("1"), gives("1"), "example-unchanged"],
  ["output from another version", value("observed", "0"), gives("1"), gives("1"), "passed"],
  ["a reported error that is gone", error("observed", "KeyError"), crash(), gives("1"), "fix"],
  ["the same error", error("observed", "KeyError"), crash(), crash(), "example-failed"],
  [
    "another crash in its place",
    error("observed", "KeyError"),
    crash(),
    crash("TypeError"),
    "example-failed",
  ],
  ["a refusal in its place", error("observed", "KeyError"), crash(), refusal, "behaviour-changed"],
  ["a refusal that is only shown", error("unclear", "ValueError"), refusal, refusal, "passed"],
  [
    "an error that is wanted and missing",
    error("wanted", "ValueError"),
    gives("1"),
    gives("1"),
    "example-failed",
  ],
  ["an error that the task does not know", [], crash(), crash(), "passed"],
  ["a new crash", [], gives("1"), crash(), "example-failed"],
  ["a new hang", [], gives("1"), { status: "hung", text: "" }, "example-failed"],
  [
    "a name that nothing gives",
    value("wanted", "2"),
    { status: "unusable" },
    { status: "unusable" },
    "skipped",
  ],
])("judges %s", (_name, stated, base, work, expected) => {
  const { findings, shown, status } = judgeExamples([{ code: "f(1)", stated, base, work }], "It is wrong.");
  expect(findings[0]?.kind ?? shown ?? status).toBe(expected);
});

it("holds the work to every line of a session that it partly makes true", () => {
  const step = (code, stated, base, work) => ({
    code,
    session: 0,
    stated: value("unclear", stated),
    base: gives(base),
    work: gives(work),
  });
  const { findings, shown } = judgeExamples([step("f(1)", "1", "1", "0"), step("f(2)", "2", "0", "2")], "");
  expect(findings.map(({ message }) => message)).toEqual([
    "The task's example `f(1)` gives `0`, and the task wants `1`.",
  ]);
  expect(shown).toBeUndefined();
});
