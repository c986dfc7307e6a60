import type { CommandCheck } from "../../../platform/config/checks/command.js";
import { findRepository } from "../../../platform/git.js";
import { environmentIn } from "../../../platform/scratch.js";
import { execute } from "./execute.js";
import { type Outcome, outcomeOf, testsWith } from "./outcome.js";

export interface BaselineResult extends Outcome {
  name: string;
  durationMs: number;
  /** The failing tests, as `knownFailures` takes them. */
  failing: string[];
}

/** Runs each check once on the project as it stands, to learn how long it takes and what fails already. */
export async function runBaseline(options: {
  cwd: string;
  checks: readonly CommandCheck[];
  /** For each check. */
  timeoutMs?: number;
  signal?: AbortSignal;
  progress?: (line: string) => void;
}): Promise<BaselineResult[]> {
  const { timeoutMs, signal = new AbortController().signal, progress = () => {} } = options;
  const { root, project } = await findRepository(options.cwd);
  const results: BaselineResult[] = [];
  for (const check of options.checks) {
    const name = check.name ?? check.run;
    progress(`Running ${name}`);
    const run = await execute(
      check,
      { root, env: environmentIn(root, [project]) },
      { signal, progress, deadline: Infinity },
      { timeoutMs },
    );
    results.push({
      name,
      ...outcomeOf(run),
      durationMs: run.durationMs,
      failing: testsWith(run, "failed").map(({ id }) => id),
    });
  }
  return results;
}
