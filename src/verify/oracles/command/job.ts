import { posix } from "node:path";
import { hunksOf } from "../../../evidence/diff-lines.js";
import { languageOf } from "../../../languages/index.js";
import { isGenerated, isRunnerSettingsPath, isTestPath } from "../../../languages/paths.js";
import type { CommandShape } from "../../../runners/command/describe.js";
import type { RanTest } from "../../../runners/command/identify.js";
import { narrowed } from "../../../runners/command/narrow.js";
import { isWithin } from "../../../runners/projects/project.js";
import type { ChangedFile } from "../../change/change.js";
import type { OracleContext } from "../oracle.js";
import type { CommandContext, PlannedCommand } from "./context.js";
import type { Copy } from "./copy.js";
import { execute, type Place, type Run, type RunChanges } from "./execute.js";
import type { SuiteHistory } from "./remembered.js";

/** One command check at work. */
export interface Job {
  check: PlannedCommand;
  shape: CommandShape;
  place: Place;
  session: CommandContext;
  context: OracleContext;
  history: SuiteHistory;
  /** A copy of the base, made when it is first needed and kept until the check ends. */
  baseCopy(): Promise<Copy>;
  /** Runs in place of the check's own line. */
  line?: string;
}

/** Part of a suite. Where one is optional, its absence stands for the whole. */
export interface Part {
  /** From the repository's root. */
  files: readonly string[];
  /** If given, only these tests of the files are needed. */
  tests?: readonly RanTest[];
  /** Tests that the project marks as slow may be left out. */
  quick?: boolean;
}

/** The change itself marks tests as slow, and so they may not be left out. */
export function marksSlow(files: readonly ChangedFile[]): boolean {
  const marks = (text: string | null): number => text?.match(/[@.]slow\b/g)?.length ?? 0;
  return files.some(({ before, after }) => marks(after) > marks(before));
}

/** The changed sources that the command's tests could be expected to load. */
export function changedSources({
  check,
  shape,
  session,
}: Pick<Job, "check" | "shape" | "session">): string[] {
  return session.change.files
    .filter(
      ({ path, after }) =>
        after?.trim() && languageOf(path) && shape.runners.some(({ sources }) => sources.test(path)),
    )
    .filter(
      ({ path, after }) => !isTestPath(path) && !isRunnerSettingsPath(path) && !isGenerated(path, after),
    )
    .map(({ path }) => path)
    .filter((path) => isWithin(path, check.cwd?.replace(/^\.\/?|\/$/g, "") ?? ""));
}

export function fromFolder({ cwd }: Pick<PlannedCommand, "cwd">, path: string): string {
  return posix.relative(`/${cwd ?? ""}`, `/${path}`);
}

/** Null where the command can only run whole. */
export function lineFor({ check }: Pick<Job, "check">, shape: CommandShape, part: Part): string | null {
  return narrowed(shape, { ...part, files: part.files.map((file) => fromFolder(check, file)) });
}

/** The part that holds just these tests, or `otherwise` if the command cannot be narrowed to them. */
export function partWith(job: Job, tests: readonly RanTest[], otherwise?: Part): Part | undefined {
  const files = [...new Set(tests.map(({ file }) => file ?? ""))];
  const part = {
    files,
    tests: tests.some(({ didNotLoad }) => didNotLoad) ? [] : tests,
    quick: tests.some(({ didNotLoad }) => didNotLoad) && otherwise?.quick,
  };
  return !files.includes("") && lineFor(job, job.shape, part) ? part : otherwise;
}

export function changesFor(job: Pick<Job, "check" | "line">, part?: Part, limitMs?: number): RunChanges {
  return { rewrite: (shape) => job.line ?? (part ? lineFor(job, shape, part) : null), limitMs };
}

export async function runOnWork(job: Job, part?: Part, limitMs?: number): Promise<Run> {
  const sources = new Set(changedSources(job));
  const watch = new Map(
    job.session.change.files
      .filter(({ path }) => sources.has(path))
      .map(({ path, before, after }) => [
        path,
        hunksOf(before, after).flatMap(({ newStart, added }) => [
          newStart,
          ...added.map((_, at) => newStart + at),
        ]),
      ]),
  );
  const { linesRun, ...run } = await execute(job.check, job.place, job.session, {
    ...changesFor(job, part, limitMs),
    watch,
  });
  if (linesRun) job.session.linesRun.push(linesRun);
  return run;
}
