import { expect, it } from "vitest";
import { judgeStrength } from "./judge.js";
import { planProbes } from "./plan.js";
import { wantedMutants } from "./status.js";
import { applyToolReport } from "./tool-report.js";
import { resultOf } from "./trial.js";

const FEE =
  "function fee(n, log) {\n  if (n > 9) {\n    return 0;\n  }\n  log.push(n);\n  return n * 2;\n}\n";
const planFor = (after) =>
  planProbes([{ path: "a.js", oldPath: "a.js", status: "added", before: null, after }]);

/** Plays the probe with `outcome` in place of the tests. */
async function play(source, outcome, { runs = 99, asked = false, confirmed = true } = {}) {
  const plan = await planFor(source);
  const results = new Map();
  for (
    let [next] = wantedMutants(plan, results);
    next && results.size < runs;
    [next] = wantedMutants(plan, results)
  )
    results.set(next, outcome(next));
  return { ...judgeStrength(plan, { results, confirmed }, () => asked), runs: results.size };
}

it("needs one run for each branch and each subtle mutant of well-tested code", async () => {
  expect(await play(FEE, () => "caught")).toMatchObject({
    status: "passed",
    score: 1,
    settles: true,
    runs: 3,
  });
});

it("needs two runs to find that nothing calls a function", async () => {
  expect(await play(FEE, () => "survived")).toMatchObject({
    status: "failed",
    runs: 2,
    findings: [
      { kind: "untested-function", line: 1, message: expect.stringContaining("No test runs `fee`") },
    ],
  });
});

it.each([
  [{}, "failed", "fault"],
  [{ asked: true }, "inconclusive", "doubt"],
  [{ confirmed: false }, "inconclusive", "doubt"],
])("never passes an untested branch, with %j", async (options, status, severity) => {
  const result = await play(
    FEE,
    ({ line, kind }) => (line === 3 || kind === "skip" ? "survived" : "caught"),
    options,
  );

  expect(result).toMatchObject({ status, findings: [{ kind: "untested-branch", severity, line: 2 }] });
});

it("does not take a crash for a check of the result", async () => {
  const outcome = ({ kind }) => (kind === "removal" || kind === "crash" ? "crashed" : "survived");

  expect(
    (await play("function f(xs) {\n  for (const x of xs) seen.add(x);\n  return seen;\n}", outcome)).status,
  ).toBe("failed");
});

it.each([
  ["const out = [];\n  out.push(a);\n  return out;", "failed"],
  ["store.push(a);\n  return store.length;", "passed"],
])("minds an unchecked result only where it is all that a function does: %j", async (body, status) => {
  const outcome = ({ kind }) => (kind === "result" ? "survived" : "caught");

  expect((await play(`function f(a) {\n  ${body}\n}`, outcome)).status).toBe(status);
});

it("lets a bare early return pass if a test gets there", async () => {
  const outcome = ({ kind }) => (kind === "detail" || kind === "skip" ? "survived" : "caught");

  expect(await play("function f(xs) {\n  if (!xs.length) return;\n  g(xs);\n}", outcome)).toMatchObject({
    status: "passed",
    score: 0.88,
  });
});

it("lowers the score for each survivor", async () => {
  const one = await play(FEE, ({ kind }) => (kind === "boundary" ? "survived" : "caught"));
  const two = await play(FEE, ({ kind }) =>
    kind === "boundary" || kind === "removal" ? "survived" : "caught",
  );

  expect(one).toMatchObject({
    score: 0.88,
    findings: [{ severity: "info", message: "no test notices when `>` on line 2 becomes `>=`" }],
  });
  expect(two).toMatchObject({ status: "passed", score: 0.75 });
});

it("says how far it got when time ran out, and passes nothing that no mutant could show", async () => {
  expect(await play(FEE, () => "caught", { runs: 1 })).toMatchObject({
    status: "inconclusive",
    detail: expect.stringContaining("out of time, having probed 2 of 3"),
  });
  expect(await play(FEE, () => "void")).toMatchObject({
    status: "inconclusive",
    detail: expect.stringContaining("3 parts could not be mutated"),
  });
});

it.each([
  ["failed", "AssertionError: 1 !== 2", "caught"],
  ["failed", "TypeError: x is not a function", "crashed"],
  ["failed", "AssertionError: Got unwanted exception.", "crashed"],
  ["broken", "", "void"],
  ["timed-out", "", "hung"],
  ["inconclusive", "", "void"],
])("reads a run that is %s with %j as %s", (status, message, outcome) => {
  const result = { status, tests: [{ id: "a", status: "failed", message }], output: "" };

  expect(resultOf(result, { unreliable: new Set() }, true)).toBe(outcome);
  if (status === "failed") expect(resultOf(result, { unreliable: new Set(["a"]) }, true)).toBe("survived");
});

it("judges by a mutation report without a run of its own", async () => {
  const plan = await planFor(FEE);
  const at = (line, from, to, status) => ({
    status,
    replacement: "{}",
    location: { start: { line, column: from }, end: { line, column: to } },
  });
  const mutants = [at(3, 12, 13, "NoCoverage"), at(6, 10, 15, "Killed")];
  const results = applyToolReport(plan, JSON.stringify({ files: { "a.js": { mutants } } }));

  expect(wantedMutants(plan, results)).toEqual([]);
  expect(judgeStrength(plan, { results, confirmed: true }, () => false).findings).toMatchObject([
    { kind: "untested-branch", message: expect.stringContaining("`0` on line 3 becomes `{}`") },
  ]);
});

it.each([
  ["SF:/copy/a.js\r\nDA:2,1\r\nDA:3,0\r\nDA:5,1\r\nend_of_record\r\n", [3]],
  ["not a report", undefined],
])("takes the branches that never ran from coverage", async (report, lines) => {
  const results = applyToolReport(await planFor(FEE), report);

  expect(results ? [...results.keys()].map(({ line }) => line) : undefined).toEqual(lines);
});
