import type { Finding, Verdict } from "../../src/records/verdict.js";

export function aFinding(given: Partial<Finding> = {}): Finding {
  return {
    kind: "test-failed",
    severity: "fault",
    file: "add.test.js",
    line: 5,
    message: "adds fails",
    ...given,
  };
}

/** A verdict on work with one failing test, unless `given` says otherwise. */
export function aVerdict(given: Partial<Verdict> = {}): Verdict {
  return {
    id: "dec_1",
    action: "retry",
    reason: "adds fails",
    note: null,
    score: 0,
    tier: "oracle",
    checks: [{ name: "npm test", type: "command", status: "failed", score: 0, detail: "1 failed" }],
    findings: [aFinding()],
    feedback: "- adds fails",
    provenance: [],
    tree: "t".repeat(40),
    base: "b".repeat(40),
    files: ["add.js", "add.test.js"],
    cached: false,
    ...given,
  };
}
