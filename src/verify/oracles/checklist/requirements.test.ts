import { expect, it } from "vitest";
import { requirementsOf } from "./requirements.js";
import { createTracer } from "./trace.js";

it.each([
  ["Fix the parser.", []],
  ["Requirements:\r\n1. A flag\r\n2) A test\r\n", ["A flag", "A test"]],
  ["Add a flag.\n- [ ] docs\n- [x] tests\n- colours (optional)", ["docs"]],
  ["Do these: (1) add a flag, and (2) update the docs", ["add a flag", "update the docs"]],
  ["It crashes.\nSteps to reproduce:\n1. Create a file\n2. Run it", []],
  ["It is slow here:\n- Linux\n- Node 20\n```\n- add one\n```", []],
])("finds the requirements of %j", (task, requirements) => {
  expect(requirementsOf(task)).toEqual(requirements);
});

const trace = createTracer([
  { path: "src/cli.js", oldPath: "src/cli.js", after: "if (options.dryRun) printPlan();" },
]);

it.each([
  ["Add a --dry-run flag", "found"],
  ["Print the plan", "found"],
  ["Export `parseArgs()`", "missing"],
  ["Update the README", "missing"],
  ["Add a unit test for it", "missing"],
  ["Describe it in docs/usage.md", "missing"],
  ["Support gzip compression", "silent"],
  ["Do not touch cli.js", "missing"],
  ["Do not touch other.js", "unknown"],
  ["Remove `oldFlag`", "unknown"],
  ["Make sure the tests pass", "unknown"],
])("traces %j as %s", (requirement, status) => {
  expect(trace(requirement).status).toBe(status);
});
