import { expect, it } from "vitest";
import { judgeExamples } from "./judge.js";

const judge = (steps, task) => judgeExamples({ steps, task, changed: ["a.py"] });
const gives = (text) => ({ status: "returned", text, ms: 1 });
const crash = (error = "KeyError") => ({ status: "raised", error, text: "no such", file: "a.py", ms: 1 });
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
  [
    "output that rests on the reporter's settings",
    value("unclear", "2"),
    gives("1"),
    { ...gives("1"), isAside: true },
    "passed",
  ],
  [
    "an old refusal elsewhere",
    value("unclear", "2"),
    { ...refusal, file: "db.py" },
    { ...refusal, file: "db.py" },
    "passed",
  ],
  ["an old refusal in the changed file", value("unclear", "2"), refusal, refusal, "example-failed"],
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
  const { findings, shown, status } = judge(
    [{ code: "f(1)", hasValue: true, stated, base, work }],
    "It is wrong.",
  );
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
  const { findings, shown } = judge([step("f(1)", "1", "1", "0"), step("f(2)", "2", "0", "2")], "");
  expect(findings.map(({ message }) => message)).toEqual([
    "The task's example `f(1)` gives `0`, and the task wants `1`.",
  ]);
  expect(shown).toBeUndefined();
});
