import { mergeReports } from "../../../evidence/reports/report.js";
import type { Results } from "../../../runners/command/identify.js";
import { testFileMatcher } from "../../../runners/command/narrow.js";
import { DEFAULT_BUDGET_MS } from "../../budget.js";
import { declaredIn, mayBeQuick, nextBatch, type Progress, QUICK_MS } from "./batches.js";
import type { Run } from "./execute.js";
import { judgeFailedCommand } from "./failed-command.js";
import { traceFailures } from "./failures.js";
import { fromFolder, type Job, lineFor, marksSlow, type Part, runOnWork } from "./job.js";
import { inconclusive, namesItsFailures, unlessStopped, weighFailures } from "./judge.js";
import { countWith, outcomeOf, testsWith } from "./outcome.js";
import { reachOf, type SuiteFile } from "./reach/reach.js";
import { type CommandResult, type Failure, isFault } from "./triage.js";

/** Either part of the suite has a result, or the whole has run and is still to be judged. */
export type Selected = { run: Run; result?: CommandResult; files?: SuiteFile[] };

async function suiteOf({ check, shape, session, history }: Job): Promise<SuiteFile[]> {
  const [runner] = shape.runners;
  const matches = testFileMatcher(shape);
  if (!matches || !runner?.tests) return [];
  const isTestFile = (path: string): boolean => {
    const own = check.cwd ? fromFolder(check, path) : path;
    return !own.startsWith("../") && matches(own);
  };
  const { declaration } = runner.tests;
  return reachOf(session.change, {
    sources: runner.sources,
    isTestFile,
    declaration,
    brokenBy: history.brokenBy,
  });
}

/** The files, with those that can only run along with them. */
function withUnits(
  { check, shape }: Job,
  files: readonly SuiteFile[],
  left: readonly SuiteFile[],
): SuiteFile[] {
  const unit = ({ path }: SuiteFile): string =>
    shape.runners[0]?.tests?.unitOf?.(fromFolder(check, path), shape.folder) ?? path;
  const units = new Set(files.map(unit));
  return left.filter((file) => units.has(unit(file)));
}

/** The whole suite, if it ends soon enough to be worth the wait. */
async function tryWhole(job: Job, limitMs: number): Promise<Run | null> {
  job.session.progress(`Running all of ${job.check.name}`);
  const run = await runOnWork(job, undefined, limitMs);
  job.history.wholeMs = run.outOfBudget ? Math.max(run.durationMs, QUICK_MS + 1) : run.durationMs;
  return run.outOfBudget ? null : run;
}

function learnDurations({ history }: Job, run: Run): void {
  const sums: Record<string, number> = {};
  for (const { file, durationMs } of run.results?.tests ?? [])
    if (file && durationMs) sums[file] = (sums[file] ?? 0) + durationMs;
  const last = run.outOfBudget && run.results?.tests.at(-1)?.file;
  if (last) sums[last] = Math.max(sums[last] ?? 0, run.durationMs);
  Object.assign(history.fileMs, sums);
}

function merged(runs: readonly Run[], last: Run): Run {
  const results = mergeReports(runs.flatMap((run) => run.results ?? [])) as Results;
  const durationMs = runs.reduce((sum, run) => sum + run.durationMs, 0);
  return {
    ...last,
    kind: "exited",
    exitCode: countWith({ results }, "failed") > 0 ? 1 : 0,
    durationMs,
    outOfBudget: false,
    results: { ...results, incomplete: null },
  };
}

/** Says how much of the suite ran. The tests of the files that did not are counted in their text. */
function withExtent(result: CommandResult, run: Run, left: readonly SuiteFile[]): CommandResult {
  const ran = countWith(run, "passed") + countWith(run, "failed") + countWith(run, "skipped");
  const total = ran + declaredIn(left);
  if (total === ran) return result;
  const which = left.every(({ nearness }) => nearness === "apart") ? "that reach" : "nearest to";
  const extent = `${ran.toLocaleString("en")} of ${total.toLocaleString("en")} tests, those ${which} the change`;
  return {
    ...result,
    detail: `${result.detail}; ${extent}`,
    selected: { ran, total },
    note: `Ran ${extent}.`,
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
  const isQuick = (history.wholeMs ?? Infinity) <= Math.min(QUICK_MS, budgetMs / 4);
  const known = isQuick && (await tryWhole(job, Math.min(2 * QUICK_MS, budgetMs / 2)));
  if (known) return { run: known };
  const suite = await suiteOf(job);
  if (suite.every(({ nearness }) => nearness === "apart")) return null;
  const quick = !marksSlow(session.change.files);

  const runs: Run[] = [];
  const failures: Failure[] = [];
  const done: Progress["done"][number][] = [];
  const ran: SuiteFile[] = [];
  let left = suite;
  const unfinished: SuiteFile[] = [];
  while (!failures.some(isFault)) {
    const progress = { left, done, budgetMs, spentMs: Date.now() - started };
    const whole =
      mayBeQuick(progress, declaredIn(suite), history) &&
      (await tryWhole(job, Math.min(QUICK_MS, budgetMs / 3)));
    if (whole) return { run: whole };
    const batch = nextBatch({ ...progress, spentMs: Date.now() - started }, history);
    if (!batch) break;
    const files = withUnits(job, batch.files, left);
    const part: Part = { files: files.map(({ path }) => path), quick };
    if ((files.length === suite.length && batch.limitMs === undefined) || !lineFor(job, job.shape, part))
      return null;
    session.progress(
      `Running ${check.name}: ${ran.length + files.length} of ${suite.length} test files, nearest first`,
    );
    const run = await runOnWork(job, part, batch.limitMs);
    left = left.filter((file) => !files.includes(file));
    done.push({ declared: declaredIn(files), durationMs: run.durationMs });
    learnDurations(job, run);

    const { status, ranNothing } = outcomeOf(run);
    const isCut = run.outOfBudget && batch.limitMs !== undefined;
    if (status === "failed" && !namesItsFailures(run)) {
      const result = await judgeFailedCommand(job, run, part);
      if (result.status === "failed") return { run, result };
      // The runner cannot take these files by name, here or at the base.
      if (runs.length === 0) return null;
      unfinished.push(...files);
      continue;
    }
    if (ranNothing && run.exitCode !== 0 && !run.results) return null;
    if (namesItsFailures(run) || testsWith(run, "flaky").length > 0)
      failures.push(...(await traceFailures(job, run, part)));
    if (!failures.some(isFault) && !isCut) {
      const stopped =
        status === "inconclusive" && !ranNothing
          ? inconclusive(job, run)
          : await unlessStopped(job, run, {
              status: "passed",
              detail: outcomeOf(run).detail,
              findings: [],
              settles: true,
            });
      if (stopped.status !== "passed") return { run, result: stopped };
    }
    runs.push(run);
    // Of a batch that was stopped, only the files before the last one that reported are known to have run.
    const reported = new Set(
      run.results?.tests.map(({ file }) => file).filter((file) => file !== run.results?.tests.at(-1)?.file),
    );
    for (const file of files) (run.outOfBudget && !reported.has(file.path) ? unfinished : ran).push(file);
  }

  const [last] = runs.slice(-1);
  const run = last && merged(runs, last);
  if (!run || (countWith(run, "passed") === 0 && !failures.some(isFault))) return null;
  const passed: CommandResult = {
    status: "passed",
    detail: outcomeOf(run).detail,
    findings: [],
    settles: true,
  };
  const result = failures.length > 0 ? await weighFailures(job, run, failures) : passed;
  return { run, files: ran, result: withExtent(result, run, [...unfinished, ...left]) };
}
