import { expect, it } from "vitest";
import { createTracer } from "./trace.js";

const trace = createTracer(
  [{ path: "src/cli.js", oldPath: "src/cli.js", after: "if (options.dryRun) printPlan();" }],
  ["src/cli.js", "src/other.js"],
  { code: "if (options.dryRun) printPlan();", prose: "- Adds colours" },
);

it.each([
  ["Add a --dry-run flag", "found"],
  ["Print the plan", "found"],
  ["Export `parseArgs()`", "missing"],
  ["Update the README", "missing"],
  ["Add a unit test for it", "missing"],
  ["Describe it in docs/usage.md", "missing"],
  ["Log it in other.js", "missing"],
  ["Add a table like the one in other.js", "silent"],
  ["Support Node.js and `Promise`", "silent"],
  ["fix(router): print the plan", "found"],
  ["The README must list the flag", "missing"],
  ["Support gzip compression", "silent"],
  ["Do not touch cli.js", "missing"],
  ["Do not touch other.js", "unknown"],
  ["Remove `oldFlag`", "silent"],
  ["Add colours", "unknown"],
  ["Make sure the tests pass", "unknown"],
])("traces %j as %s", (requirement, status) => {
  expect(trace(requirement).status).toBe(status);
});
