import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CredenceError, codeOf } from "../platform/errors.js";
import { credenceHome, packagePath, stateFolder } from "../platform/paths.js";
import type { Database } from "../platform/store/database.js";
import { getItem } from "../records/inbox.js";
import { keepAccepted } from "./accepted.js";
import { pullRequestWarnings } from "./github/pull-request.js";
import { makePlan } from "./make-plan.js";
import { obstacles } from "./preflight.js";
import type { RunResult, StartOptions } from "./run-types.js";
import { closeQuestions } from "./steps/finish.js";
import { publish } from "./steps/remote.js";
import { hasLiveOwner } from "./store/lease.js";
import { createRun, isOver, readRun, updateRun } from "./store/run-row.js";
import { runResult } from "./views.js";

const CANCEL_PATIENCE_MS = 10_000;

/**
 * Checks a chart, its inputs, its agents and its checks, and stores the run. On Temporal the run then begins
 * by itself; otherwise `resumeRun` or `detachRuns` begins it. Throws `bad-chart`, `bad-input` or `cannot-start`.
 */
export async function startRun(
  db: Database,
  options: StartOptions,
): Promise<{ id: string; warnings: string[] }> {
  const { plan, limits, warnings } = await makePlan(options);
  if (options.pr) warnings.push(...(await pullRequestWarnings(plan)));
  const pullRequest = options.pr ? { url: null, error: null } : undefined;
  const { run: id, base } = plan.flow;
  const store = async (): Promise<void> => {
    await publish(plan.root, plan, base);
    await createRun(db, { ...plan, warnings }, limits, {
      issue: options.issue,
      startedBy: options.by,
      pullRequest,
    });
  };
  if (plan.runtime === "temporal") {
    await (await import("./temporal/client.js")).startOnTemporal(plan, store);
    return { id, warnings };
  }
  const problems = obstacles(plan, plan.root);
  if (problems.length > 0) throw new CredenceError("cannot-start", problems.join("\n"));
  await store();
  return { id, warnings };
}

/** Drives embedded runs in a background process, which by default also waits for answers. Gives the path of its log. */
export function detachRuns(
  ids: readonly string[],
  { jobs = 1, wait = true }: { jobs?: number; wait?: boolean } = {},
): string {
  const log = join(stateFolder("logs"), `${ids[0]}.log`);
  const output = openSync(log, "a", 0o600);
  const args = [
    packagePath("dist/credence.cjs"),
    "resume",
    ...ids,
    "--unless-paused",
    "--jobs",
    String(jobs),
    ...(wait ? [] : ["--no-wait"]),
  ];
  const env = { ...process.env, CREDENCE_HOME: credenceHome() };
  spawn(process.execPath, args, {
    cwd: stateFolder(),
    env,
    detached: true,
    stdio: ["ignore", output, output],
  }).unref();
  closeSync(output);
  return log;
}

/** Ends a run for good, with its agents and its questions. Its accepted work goes on a branch. A run that is over stays as it is. */
export async function cancelRun(db: Database, id: string): Promise<RunResult> {
  const { runtime } = await readRun(db, id);
  const cancelled = await updateRun(db, id, {
    status: "stopped",
    stopped_by: "cancelled",
    reason: "It was cancelled.",
    activity: null,
  });
  if (!cancelled) return runResult(db, id);
  try {
    if (runtime === "temporal") await (await import("./temporal/client.js")).cancelOnTemporal(id);
    const deadline = Date.now() + CANCEL_PATIENCE_MS;
    while (hasLiveOwner(await readRun(db, id)) && Date.now() < deadline) await sleep(50);
  } finally {
    await closeQuestions(db, id, "The run was cancelled.");
    await keepAccepted(db, id);
  }
  return runResult(db, id);
}

/**
 * Call this after any inbox item is answered. `continues`: Temporal was told, or a live process will notice.
 * `needs-resume`: nothing drives the run now. `none`: no run waits for the item. Never throws.
 */
export async function notifyAnswered(
  db: Database,
  item: { id: string; run: string | null },
): Promise<"none" | "continues" | "needs-resume"> {
  try {
    if (!item.run || (await getItem(db, item.id)).source !== "run") return "none";
    const row = await readRun(db, item.run);
    if (isOver(row)) return "none";
    if (row.stopped_by === "paused") return "needs-resume";
    if (row.runtime === "embedded") return hasLiveOwner(row) ? "continues" : "needs-resume";
    await (await import("./temporal/client.js")).signalAnswers(row.id, [item.id]);
    return "continues";
  } catch (error) {
    return codeOf(error) === "not-found" ? "none" : "needs-resume";
  }
}
