import { mergeReports } from "../../../evidence/reports/report.js";
import type { Results } from "../../../runners/command/identify.js";
import { testFileMatcher } from "../../../runners/command/narrow.js";
import { DEFAULT_BUDGET_MS } from "../../budget.js";
import { atBase, runOnBase } from "./base-run.js";
import { declaredIn, mayBeQuick, nextBatch, type Progress, QUICK_MS } from "./batches.js";
import type { Run } from "./execute.js";
import { judgeFailedCommand } from "./failed-command.js";
import { traceFailures } from "./failures.js";
import { type Job, lineFor, marksSlow, type Part, runOnWork } from "./job.js";
import { inconclusive, namesItsFailures, passOf, unlessStopped, weighFailures } from "./judge.js";
import { countWith, outcomeOf, testsWith } from "./outcome.js";
import type { SuiteFile } from "./reach/reach.js";
import { withoutInterrupted } from "./reruns.js";
import { suiteOf, withExtent, withRelated, withUnits } from "./suite.js";
import { type CommandResult, type Failure, isFault } from "./triage.js";

/** Without `result`, the whole suite has run and is still to be judged. */
export type Selected = { run: Run; result?: CommandResult; files?: SuiteFile[] };

/** The whole suite, if it ends soon enough to be worth the wait. */
async function tryWhole(job: Job, limitMs: number): Promise<Selected | null> {
  job.session.progress(`Running all of ${job.check.name}`);
  const run = await runOnWork(job, undefined, limitMs);
  job.history.whole = { ms: run.outOfBudget ? QUICK_MS + run.durationMs : run.durationMs, at: Date.now() };
  return run.outOfBudget ? null : { run };
}

function learnDurations({ history }: Job, run: Run): void {
  const sums: Record<string, number> = {};
  for (const { file, durationMs } of run.results?.tests ?? [])
    if (file && durationMs) sums[file] = (sums[file] ?? 0) + durationMs;
  Object.assign(history.fileMs, sums);
}

/** Of a batch that was stopped, only the files before the last one that reported are known to have run. */
function unfinishedIn(run: Run, files: readonly SuiteFile[]): SuiteFile[] {
  const tests = run.results?.tests ?? [];
  const finished = new Set(tests.map(({ file }) => file).filter((file) => file !== tests.at(-1)?.file));
  return run.outOfBudget ? files.filter(({ path }) => !finished.has(path)) : [];
}

/** Tests that are slow may be left unfinished, but not those that the change has made slow. */
async function judgeHang(job: Job, run: Run, part: Part): Promise<CommandResult | null> {
  const present = atBase(job, part);
  const deadline = Math.min(job.session.deadline - 1000, Date.now() + run.durationMs / 3);
  const base =
    present && (await runOnBase({ check: job.check, session: { ...job.session, deadline } }, present)).run;
  if (!base || base.durationMs > run.durationMs / 3) return null;
  const [had, took] = [run, base].map(({ durationMs }) => Math.ceil(durationMs / 1000));
  return {
    ...inconclusive(job, run),
    detail: `tests that take ${took} s at the base did not finish in ${had} s`,
  };
}

/** What ends the check after this batch, other than the failures of tests. */
async function obstacleIn(job: Job, run: Run, part: Part): Promise<CommandResult | null> {
  const { status, ranNothing } = outcomeOf(run);
  if (status === "failed" && !namesItsFailures(run)) return judgeFailedCommand(job, run, part);
  if (status === "inconclusive") return ranNothing && run.results ? null : inconclusive(job, run);
  const result = await unlessStopped(job, run, passOf(run));
  return result.status === "passed" ? null : result;
}

function merged(runs: readonly Run[], last: Run): Run {
  const results = {
    ...(mergeReports(runs.flatMap((run) => run.results ?? [])) as Results),
    incomplete: null,
  };
  const notLoaded = last.notLoaded?.filter((path) => runs.every((run) => run.notLoaded?.includes(path)));
  const exitCode = Number(countWith({ results }, "failed") > 0);
  return {
    ...last,
    kind: "exited",
    exitCode,
    signal: null,
    outOfBudget: false,
    output: exitCode ? last.output : "",
    results,
    notLoaded,
  };
}

/**
 * Runs the tests that reach the change, nearest first and in growing batches, until one shows a fault.
 * Null where selection cannot help, so that the command must run as it is.
 */
export async function runNearestFirst(job: Job): Promise<Selected | null> {
  const { session, history, check } = job;
  const started = Date.now();
  const budgetMs = Number.isFinite(session.deadline) ? session.deadline - started : DEFAULT_BUDGET_MS;
  if (!testFileMatcher(job.shape)) return null;
  const wasQuick = (history.whole?.ms ?? Infinity) <= Math.min(QUICK_MS, budgetMs / 4);
  const known = wasQuick && (await tryWhole(job, Math.min(2 * QUICK_MS, budgetMs / 2)));
  if (known) return known;
  const suite = await suiteOf(job);
  if (suite.every(({ nearness }) => nearness === "apart")) return null;

  const runs: Run[] = [];
  const failures: Failure[] = [];
  const done: Progress["done"][number][] = [];
  const unfinished: SuiteFile[] = [];
  let left = suite;
  let hasAsked = false;
  const progress = (): Progress => ({ left, done, budgetMs, spentMs: Date.now() - started });
  while (!failures.some(isFault)) {
    const isWorthTrying = mayBeQuick(progress(), declaredIn(suite), history, Date.now());
    const whole = isWorthTrying && (await tryWhole(job, Math.min(QUICK_MS, budgetMs / 3)));
    if (whole) return whole;
    const batch = nextBatch(progress(), history);
    if (!batch) {
      if (hasAsked || left.length === 0 || left.some(({ nearness }) => nearness !== "apart")) break;
      hasAsked = true;
      left = await withRelated(job, suite, left, budgetMs / 8);
      continue;
    }
    const files = withUnits(job, batch.files, left);
    const part: Part = { files: files.map(({ path }) => path), quick: !marksSlow(session.change.files) };
    if ((files.length === suite.length && !batch.limitMs) || !lineFor(job, job.shape, part)) return null;
    left = left.filter((file) => !files.includes(file));
    session.progress(
      `Running ${check.name}: ${suite.length - left.length} of ${suite.length} test files, nearest first`,
    );
    const run = await withoutInterrupted(job, await runOnWork(job, part, batch.limitMs));
    done.push({ declared: declaredIn(files), durationMs: run.durationMs });
    learnDurations(job, run);

    if (namesItsFailures(run) || testsWith(run, "flaky").length > 0)
      failures.push(...(await traceFailures(job, run, part)));
    const isCut = run.outOfBudget && batch.limitMs !== undefined;
    const mayHang = isCut && suite.every(({ nearness }) => nearness !== "far");
    const obstacle = failures.some(isFault)
      ? null
      : mayHang
        ? await judgeHang(job, run, part)
        : isCut
          ? null
          : await obstacleIn(job, run, part);
    // Where the runner cannot take these files by name, here or at the base, the command as it is may still work.
    const isUnusable =
      obstacle?.status === "inconclusive" &&
      !run.outOfBudget &&
      countWith(run, "passed") === 0 &&
      run.exitCode !== 0;
    if (obstacle && !isUnusable) return { run, result: obstacle };
    if (isUnusable && runs.length === 0) return null;
    unfinished.push(...(isUnusable ? files : unfinishedIn(run, files)));
    if (!isUnusable) runs.push(run);
  }

  const last = runs.at(-1);
  const run = last && merged(runs, last);
  if (!run || (countWith(run, "passed") === 0 && !failures.some(isFault))) return null;
  const result = failures.length > 0 ? await weighFailures(job, run, failures) : passOf(run);
  const rest = [...unfinished, ...left];
  const notRun = new Set(rest.map(({ path }) => path));
  return { run, files: suite.filter(({ path }) => !notRun.has(path)), result: withExtent(result, run, rest) };
}
