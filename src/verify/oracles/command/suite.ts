import { askingRelated, testFileMatcher } from "../../../runners/command/narrow.js";
import { execute, type Run } from "./execute.js";
import { changedSources, fromFolder, type Job } from "./job.js";
import { countWith } from "./outcome.js";
import { reachOf, type SuiteFile } from "./reach/reach.js";
import type { CommandResult } from "./triage.js";

/** The command's test files, nearest to the change first. None if there is nothing to choose between. */
export async function suiteOf({ check, shape, session, history }: Job): Promise<SuiteFile[]> {
  const [runner] = shape.runners;
  const matches = testFileMatcher(shape);
  if (!matches || !runner?.tests) return [];
  const isTestFile = (path: string): boolean => {
    const own = check.cwd ? fromFolder(check, path) : path;
    return !own.startsWith("../") && matches(own);
  };
  if ((await session.change.list("work")).filter(isTestFile).length < 2) return [];
  const { declaration } = runner.tests;
  return reachOf(session.change, {
    sources: runner.sources,
    isTestFile,
    declaration,
    brokenBy: history.brokenBy,
  });
}

/**
 * Brings near the files of `left` that the runner itself finds to load the change. It knows ways that imports
 * do not show, such as an alias in its settings.
 */
export async function withRelated(
  job: Job,
  suite: readonly SuiteFile[],
  left: readonly SuiteFile[],
  limitMs: number,
): Promise<SuiteFile[]> {
  const own = (path: string): string => fromFolder(job.check, path);
  const known = suite.filter(({ nearness }) => nearness !== "apart").map(({ path }) => own(path));
  const line = askingRelated(job.shape, changedSources(job).map(own), known);
  if (!line) return [...left];
  const { output, results } = await execute(job.check, job.place, job.session, {
    rewrite: () => line,
    limitMs,
  });
  const named = new Set([...output.split(/["\n]/), ...(results?.tests.map(({ file }) => file) ?? [])]);
  return left.map((file) => (named.has(file.path) ? { ...file, nearness: "near" } : file));
}

/** The files, with those that can only run along with them. */
export function withUnits(
  { check, shape }: Job,
  files: readonly SuiteFile[],
  left: readonly SuiteFile[],
): SuiteFile[] {
  const unitOf = shape.runners[0]?.tests?.unitOf;
  const unit = ({ path }: SuiteFile): string => unitOf?.(fromFolder(check, path), shape.folder) ?? path;
  const units = new Set(files.map(unit));
  return left.filter((file) => units.has(unit(file)));
}

/** Says how much of the suite ran. The tests of the files that did not are counted in their text. */
export function withExtent(result: CommandResult, run: Run, left: readonly SuiteFile[]): CommandResult {
  const ran = countWith(run, "passed") + countWith(run, "failed") + countWith(run, "skipped");
  const named = new Map<string | null, number>();
  for (const { file } of run.results?.tests ?? []) named.set(file, (named.get(file) ?? 0) + 1);
  const total = left.reduce(
    (sum, { path, declared }) => sum + Math.max(1, declared - (named.get(path) ?? 0)),
    ran,
  );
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
