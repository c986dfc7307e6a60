import { expect, it } from "vitest";
import { DEFAULT_POLICY } from "../../confidence/index.js";
import { chartWorkflow } from "./workflow.js";

const role = { name: "e", brief: "", reportsTo: null, instances: 1, checks: [], policy: DEFAULT_POLICY };
const flow = {
  run: "r",
  base: "b",
  inputs: {},
  roles: { e: role },
  steps: [{ type: "assign", role: "e", task: "go" }],
  maxParallel: 1,
};

it("backs off longer each time that a provider fails, and then parks the run", async () => {
  const pauses: number[] = [];
  const calls: { key: string; name: string; input: object }[] = [];
  await chartWorkflow(
    {
      sleep: async (_key, ms) => void pauses.push(ms),
      async step(call) {
        calls.push(call);
        return call.name === "park"
          ? { stop: call.input }
          : { output: { status: "provider-error", commit: "b" } };
      },
    },
    flow,
  );
  expect(pauses).toEqual([2000, 10_000, 30_000, 120_000, 300_000]);
  expect(calls.map(({ name }) => name)).not.toContain("judge");
  expect(new Set(calls.map(({ key }) => key)).size).toBe(calls.length);
  expect(calls.at(-1)?.input).toMatchObject({ status: "stopped", by: "provider" });
});
