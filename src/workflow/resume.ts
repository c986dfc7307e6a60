import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "../platform/store/database.js";
import { keepAccepted } from "./accepted.js";
import { driveEmbedded } from "./embedded.js";
import { follower } from "./follow.js";
import { openPullRequest } from "./github/pull-request.js";
import type { ResumeOptions, RunResult } from "./run-types.js";
import { claim, hasLiveOwner } from "./store/lease.js";
import { isOver, type RunRow, raiseLimits, readRun, unheardAnswers } from "./store/run-row.js";
import { runResult } from "./views.js";

const FOLLOW_MS = 200;

async function isAtRest(db: Database, row: RunRow, wait: boolean): Promise<boolean> {
  if (isOver(row) || row.status === "stopped" || row.stopped_by === "paused") return true;
  return !wait && row.status === "waiting" && (await unheardAnswers(db, row)).length === 0;
}

async function concluded(db: Database, id: string, signal?: AbortSignal): Promise<RunResult> {
  const { status, stoppedBy, pullRequest } = await runResult(db, id);
  if (stoppedBy === "interrupted" || stoppedBy === "paused") await keepAccepted(db, id);
  if (status === "completed" && pullRequest && !pullRequest.url) await openPullRequest(db, id, signal);
  return runResult(db, id);
}

/**
 * Takes a run as far as it can go: in this process, or by following the process or the Temporal workers that
 * have it. It is also how a new run begins. A run that is over or paused is only reported, though a pull request
 * that is still owed is opened.
 */
export async function resumeRun(db: Database, id: string, options: ResumeOptions = {}): Promise<RunResult> {
  const { wait = false, signal, progress } = options;
  let row = await readRun(db, id);
  if (isOver(row) || row.stopped_by === "paused") return concluded(db, id, signal);
  await raiseLimits(db, row, options.limits ?? {});
  const report = progress && (await follower(db, id, progress));
  if (row.runtime === "temporal")
    await (await import("./temporal/client.js")).continueOnTemporal(db, row, progress);

  let driving: Promise<true> | undefined;
  for (let first = true; ; first = false) {
    row = await readRun(db, id);
    await report?.(row);
    if (!driving) {
      const isFree = row.runtime === "embedded" && !isOver(row) && !hasLiveOwner(row);
      if (signal?.aborted || (!(first && isFree) && (await isAtRest(db, row, wait)))) break;
      const owner = isFree && (await claim(db, row));
      if (owner) driving = driveEmbedded(db, id, owner, { wait, signal }).then(() => true);
    }
    const tick = new AbortController();
    const ended = await Promise.race([sleep(FOLLOW_MS, false, tick), ...(driving ? [driving] : [])]).finally(
      () => tick.abort(),
    );
    // An answer may have come as the run was being left, so the loop looks once more.
    if (ended) driving = undefined;
  }
  return concluded(db, id, signal);
}
