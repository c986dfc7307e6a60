import { join } from "node:path";
import type { CommandCheck } from "../../platform/config/checks/command.js";
import { runShell } from "../../platform/process.js";
import type { Oracle } from "../oracle.js";

export const commandOracle: Oracle<CommandCheck> = {
  tier: "oracle",
  async run(check, { change, signal }) {
    const run = await runShell(check.run, {
      cwd: join(change.root, check.cwd ?? ""),
      timeoutMs: check.timeoutMs ?? 600_000,
      signal,
    });
    const status = run.kind !== "exited" ? "inconclusive" : run.exitCode === 0 ? "passed" : "failed";
    const feedback = status === "passed" ? undefined : (run.stdout + run.stderr).slice(-2000);
    return {
      status,
      detail: `${run.kind} ${run.exitCode}`,
      findings: [],
      settles: (check.kind ?? "test") === "test",
      feedback,
    };
  },
};
