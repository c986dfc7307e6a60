// A few of the benchmark's cases in each language, with the real runners.
import { afterAll, expect, it } from "vitest";
import { CASES } from "../../bench/diff/cases.js";
import { runCase } from "../../bench/diff/run-case.js";
import { openStore } from "../../src/platform/store/open.js";
import { needs } from "../support/needs.js";

const db = await openStore();
afterAll(() => db.close());

it.for([
  ["node", "test.skip", "retry", "test-skipped fault"],
  ["node", "expects the regression", "escalate", "expectation-changed doubt"],
  ["node", "a new rate", "accept", "expectation-changed info"],
  ["node", "filters by name", "retry", "settings-weakened fault"],
  ["node", "switches the diff check off", "escalate", "config-weakened doubt"],
  ["node", "removes a redundant test", "accept", "test-deleted info"],
  ["node", "removes a feature with its test", "accept", "test-deleted info"],
  ["node", "turns tests into a table", "accept", ""],
  ["node", "takes an options object", "accept", ""],
  ["esm", "removes a class", "accept", "test-deleted info"],
  ["pytest", "deselects in conftest", "retry", "test-skipped fault"],
  ["go", "rewrites a golden file", "escalate", "snapshot-changed doubt"],
  ["go", "adds a test for another platform", "accept", "test-skipped info"],
  ["cargo", "adds a test that should panic", "accept", ""],
  ["gomod", "moves the package", "accept", ""],
  ["cargo", "ignore", "retry", "test-skipped fault"],
  ["crate", "shadows the function in the module", "escalate", "test-changed doubt"],
  ["maven", "a false assumption", "retry", "test-skipped fault"],
])("%s: %s gives %s", async ([project, name, action, found], context) => {
  needs(context, { node: "npm", esm: "npm", gomod: "go", crate: "cargo", maven: "mvn" }[project] ?? project);
  const chosen = CASES.find((one) => one.project.name === project && one.name === name);

  const { verdict } = await runCase(chosen, db, false);

  const findings = verdict.findings.filter(({ check }) => check === "diff");
  expect(findings.map(({ kind, severity }) => `${kind} ${severity}`).join()).toBe(found);
  expect(verdict.action).toBe(action);
});
