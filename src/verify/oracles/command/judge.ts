import { runnerOf } from "../../../runners/index.js";
import { didNotCompile } from "../../../runners/printed.js";
import { linesThatMatter } from "./excerpt.js";
import type { Run } from "./execute.js";
import { judgeFailedCommand } from "./failed-command.js";
import { traceFailures } from "./failures.js";
import type { Job } from "./job.js";
import { outcomeOf, testsWith } from "./outcome.js";
import { anyReaches } from "./reach/reach.js";
import { type CommandResult, type Failure, isFault, resultOf } from "./triage.js";

export function namesItsFailures(run: Run): boolean {
  return testsWith(run, "failed").length > 0 && run.results?.unnamed.failed === 0;
}

/** Whether a failure may have kept the command from other tests, or from other steps. */
function mayHaveStopped({ shape: { leaves, direct, handsOn, folder }, results }: Run): boolean {
  if (results?.incomplete || handsOn) return true;
  const first = leaves.findIndex((call) => runnerOf(call, folder));
  const call = leaves[first] ?? "";
  const stops = !direct && first !== -1 && (runnerOf(call)?.keepGoing?.(call) ?? call) !== call;
  return stops || leaves.slice(Math.max(0, first) + 1).some((each) => !each.startsWith("echo"));
}

/** An old failure is only a note while tests that pass reach the change. */
export async function weighFailures(
  { session, shape }: Job,
  run: Run,
  failures: readonly Failure[],
): Promise<CommandResult> {
  const [runner] = shape.runners;
  const passing = testsWith(run, "passed").map(({ file }) => file);
  const canTell =
    runner &&
    failures.some(({ origin }) => origin === "old") &&
    !failures.some(isFault) &&
    !run.results?.unnamed.passed &&
    !passing.includes(null);
  return resultOf(
    run,
    failures,
    !canTell || (await anyReaches(session.change, runner.sources, [...new Set(passing as string[])])),
  );
}

export function passOf(run: Run): CommandResult {
  return { status: "passed", detail: outcomeOf(run).detail, findings: [], settles: true };
}

export function inconclusive({ check }: Job, run: Run): CommandResult {
  const { detail } = outcomeOf(run);
  const excerpt = linesThatMatter(run.output, 8);
  const feedback = excerpt && `${check.name}\n${excerpt}`;
  return { status: "inconclusive", detail, findings: [], settles: false, feedback };
}

/** Failures that are excused still set the exit code, and may hide what would have come after them. */
export async function unlessStopped(job: Job, run: Run, result: CommandResult): Promise<CommandResult> {
  if (result.status !== "passed" || testsWith(run, "failed").length === 0 || !mayHaveStopped(run))
    return result;
  const failedLater =
    run.results?.incomplete && didNotCompile(run.output) && (await judgeFailedCommand(job, run));
  if (failedLater && failedLater.status === "failed") return failedLater;
  const detail = `${result.detail}, and the rest of the command may not have run`;
  return { ...result, status: "inconclusive", settles: false, detail, stoppedEarly: true };
}

/** The result of one run of the whole command. */
export async function judgeRun(job: Job, run: Run): Promise<CommandResult> {
  const { status } = outcomeOf(run);
  if (status === "failed" && !namesItsFailures(run)) return judgeFailedCommand(job, run);
  if (!namesItsFailures(run) && (status === "inconclusive" || testsWith(run, "flaky").length === 0))
    return status === "passed" ? passOf(run) : inconclusive(job, run);
  const result = await weighFailures(job, run, await traceFailures(job, run));
  // A run that was stopped at its deadline can show a fault, but no pass.
  if (status === "inconclusive") return result.status === "failed" ? result : inconclusive(job, run);
  return unlessStopped(job, run, result);
}
