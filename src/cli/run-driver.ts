import type { Command } from "commander";
import type { Limits } from "../platform/budget.js";
import { detachRuns, type RunResult, resumeRuns } from "../workflow/runs.js";
import { runResult } from "../workflow/views.js";
import { EXIT, type Io } from "./io.js";
import { wholeNumber } from "./options.js";
import { digestText, runText } from "./run-view.js";

/** The options that `run` and `resume` share. */
export interface DriveFlags {
  wait: boolean;
  detach?: boolean;
  pr?: boolean;
  jobs: number;
  maxTokens?: number;
  maxMinutes?: number;
  maxAttempts?: number;
}

export function addDriveOptions(command: Command): Command {
  return command
    .option("--no-wait", "exit with 3 when only a person can go on, in place of waiting for the answer")
    .option("--detach", "go on in the background")
    .option("--pr", "once it completes, push its branch and open a pull request with your gh")
    .option("--jobs <n>", "how many of several runs to drive at once", wholeNumber(1, 64), 1)
    .option("--max-tokens <n>", "a run's limit on tokens", wholeNumber(1))
    .option(
      "--max-minutes <n>",
      "a run's limit on the working time of its agents and checks",
      wholeNumber(1, 1_000_000),
    )
    .option("--max-attempts <n>", "a run's limit on agents' turns", wholeNumber(1));
}

export function limitsOf({ maxTokens, maxMinutes, maxAttempts }: DriveFlags): Limits {
  return { tokens: maxTokens, ms: maxMinutes && maxMinutes * 60_000, attempts: maxAttempts };
}

function exitCodeOf(runs: readonly RunResult[]): number {
  if (runs.some(({ status }) => status === "failed")) return EXIT.failed;
  const isDone = ({ status, branch, pullRequest }: RunResult): boolean =>
    status === "completed" && !(branch && pullRequest?.error);
  return runs.every(isDone) ? EXIT.ok : EXIT.person;
}

/** Drives runs as the flags say, prints them, and gives the exit code. */
export async function driveRuns(
  io: Io,
  ids: readonly string[],
  flags: DriveFlags,
  { asList = ids.length > 1, resumed }: { asList?: boolean; resumed?: boolean },
): Promise<number> {
  const db = await io.store();
  if (flags.detach) {
    const runs = await Promise.all(ids.map((id) => runResult(db, id)));
    // Temporal's workers already have a new run, but only this machine can open its pull request.
    const ours = runs
      .filter((run) => resumed || run.runtime === "embedded" || run.pullRequest)
      .map((run) => run.id);
    if (ours.length > 0) detachRuns(ours, flags);
    io.result(
      asList ? runs : runs[0],
      () => `Going on in the background: ${ids.join(", ")}\nTo see how far it is: credence runs`,
    );
    return EXIT.ok;
  }
  const runs = await resumeRuns(db, ids, { ...flags, signal: io.signal, progress: io.progress });
  io.result(asList ? runs : runs[0], () => (!asList && runs[0] ? runText(runs[0]) : digestText(runs)));
  return exitCodeOf(runs);
}
