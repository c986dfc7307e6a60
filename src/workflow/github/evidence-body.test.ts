import { expect, it } from "vitest";
import { evidenceBody } from "./evidence-body.js";

const check = (name, status, detail = "") => ({ name, type: "command", status, score: null, detail });
const decision = (tree, action, more = {}, role = "engineer") => ({
  ...{ role, task: "Task", attempt: 1, source: "run" },
  verdict: { tree, action, checks: [check("tests", "passed", `on ${tree}`)], findings: [], ...more },
});
const bodyOf = (decisions, more = {}) =>
  evidenceBody({
    run: "run_1",
    task: "Task",
    head: "abc",
    trees: ["kept"],
    items: [],
    moved: false,
    decisions,
    ...more,
  });

it("rests only on the work that is in the branch, and says what nobody checked", () => {
  const proof = {
    result: "fix",
    why: "rounds half up",
    run: "node p.mjs",
    files: { "p.mjs": "```\nassert(1)" },
  };
  const body = bodyOf([
    decision("rival", "accept"),
    decision("kept", "accept", {
      shown: "fix",
      unreached: [{ name: "refund", file: "a.js", line: 3 }],
      proofs: [proof, { ...proof, result: "dropped", why: "flaky one" }],
      checks: [check("tests", "passed", "3 passed"), check("lint", "skipped", "not installed")],
    }),
  ]);
  expect(body).toMatch(
    /What was shown\n\n- A test fails without.*3 passed.*Proofs.*rounds half up\n\n````text.*What nobody checked\n\n- lint was skipped.*No test ran refund/s,
  );
  expect(body).not.toMatch(/rival|flaky one/);
});

it("hides no fault that a person overruled, and no later commit", () => {
  const findings = [{ severity: "fault", kind: "test-failed", file: null, message: "It fails." }];
  const items = [
    { status: "approved", reason: "It fails.", answer: { kind: "approve", by: "sam", text: null } },
  ];
  expect(bodyOf([decision("kept", "escalate", { findings })], { items, moved: true })).toMatch(
    /Fault that stands: It fails.*sam approved.*added later.*no check shows that the task is done/s,
  );
});

it("keeps what agents wrote as text, and within GitHub's limit", () => {
  const checks = Array.from({ length: 2000 }, (_, n) =>
    check(`c${n}`, "skipped", `@team | <img src=x> ${"x".repeat(900)}`),
  );
  const body = bodyOf([decision("kept", "accept", { checks })], { task: "y".repeat(100_000) });
  expect(body.length).toBeLessThan(65_536);
  expect(body).not.toMatch(/@team|[^\\]<img/);
});
