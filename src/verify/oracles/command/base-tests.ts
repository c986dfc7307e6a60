import { posix } from "node:path";
import { splitLines } from "../../../evidence/diff-lines.js";
import { isRunnerSettingsPath, isTestPath } from "../../../languages/paths.js";
import type { RanTest } from "../../../runners/command/identify.js";
import { testFileMatcher } from "../../../runners/command/narrow.js";
import type { ChangedFile } from "../../change/change.js";
import { atBase, runOnBase } from "./base-run.js";
import type { Run } from "./execute.js";
import { fromFolder, type Job, lineFor, marksSlow, partWith } from "./job.js";
import { countWith, testsWith } from "./outcome.js";
import type { SuiteFile } from "./reach/reach.js";
import { termsOf, WORD } from "./reach/terms.js";

/** Words that can stop tests from running, wherever they stand. */
const SILENCING =
  /\b(?:_?exit|Exit|skip\w*|Skip\w*|only|todo|xfail|x(?:it|describe|test)|ignore\w*|Disabled|Ignore|assume\w+|__test__|load_tests|TestMain)\b|go:build|\+build|#!?\[cfg|#\[test|\bmod \w+;/;

function linesOnlyIn(text: string | null, other: string | null): string[] {
  const known = new Set(splitLines(other));
  return splitLines(text).filter((line) => line.trim() && !known.has(line));
}

/** Whether this edit could keep tests in other files from running. */
function maySilenceOthers({ path, oldPath, before, after }: ChangedFile): boolean {
  if (isRunnerSettingsPath(path) || isRunnerSettingsPath(oldPath) || path.endsWith(".sh")) return true;
  const added = linesOnlyIn(after, before).filter((line) => !/#\[(test|cfg\(test\))\]/.test(line));
  return [...linesOnlyIn(before, after), ...added].some((line) => SILENCING.test(line));
}

function mayLoseTests({ path, oldPath, status, before, after }: ChangedFile): boolean {
  return (
    isTestPath(oldPath) && status !== "added" && (path !== oldPath || linesOnlyIn(before, after).length > 0)
  );
}

/** A large suite always skips something. These are the skips in files whose conditions name what the change defines. */
async function skippedByChange({ session: { change } }: Job, run: Run): Promise<RanTest[]> {
  const names = new Set(
    change.files.flatMap((file) => {
      const assigned = [...linesOnlyIn(file.before, file.after), ...linesOnlyIn(file.after, file.before)].map(
        (line) => /^(?: {0,4}|(?:export )?(?:const|let|var) |exports\.)(\w+) *[:=]/.exec(line)?.[1] ?? "",
      );
      return [...termsOf(file).defined, ...assigned, posix.parse(file.path).name];
    }),
  );
  const skipped = testsWith(run, "skipped");
  const concerned = new Set(change.files.map(({ path }) => path));
  for (const file of new Set(skipped.flatMap((test) => test.file ?? []))) {
    const lines = splitLines(await change.read("work", file));
    const conditions = lines.filter((_, at) =>
      lines.slice(Math.max(0, at - 1), at + 2).some((line) => /skip|xfail|assume/i.test(line)),
    );
    if (
      conditions
        .join(" ")
        .match(WORD)
        ?.some((word) => names.has(word))
    )
      concerned.add(file);
  }
  return skipped.filter(({ file }) => concerned.has(file ?? ""));
}

/** What ran at the base, of those tests that the change gives cause to ask about. Asking about all would double the time. */
export async function testsAtBase(
  job: Job,
  run: Run,
  selected?: readonly SuiteFile[],
): Promise<Pick<Run, "results">> {
  const { files } = job.session.change;
  const [silences, edited] = [
    files.some(maySilenceOthers),
    files.filter(mayLoseTests).map(({ oldPath }) => oldPath),
  ];
  const skipped = selected ? await skippedByChange(job, run) : testsWith(run, "skipped");
  const skippedPart = skipped.length > 0 ? partWith(job, skipped) : null;
  const isUnnamed = run.results?.tests.length === 0 || (run.results?.unnamed.passed ?? 0) > 0;
  if (
    !selected &&
    (silences ||
      edited.length > 0 ||
      skippedPart === undefined ||
      (isUnnamed && countWith(run, "skipped") > 0))
  )
    return { results: (await runOnBase(job)).run?.results ?? null };
  if (isUnnamed) return { results: null };

  const reported = (path: string): number =>
    run.results?.tests.filter(({ file }) => file === path).length ?? 0;
  const short = selected
    ?.filter(({ path, declared }) => silences && reported(path) < declared)
    .map(({ path }) => path);
  const isTestFile = testFileMatcher(job.shape) ?? (() => false);
  // `diff` runs the old version of a test file that was edited. One that only moved has nothing in it for `diff` to see.
  const moved = files
    .filter(({ path, oldPath, before, after }) => path !== oldPath && before === after)
    .map(({ oldPath }) => oldPath);
  const wanted = [
    ...(atBase(job, { files: short ?? [] })?.files ?? []),
    ...moved.filter((path) => isTestFile(fromFolder(job.check, path))),
  ];
  const tests = new Map<string, RanTest>();
  for (const part of [
    wanted.length > 0 && { files: [...new Set(wanted)], quick: !marksSlow(files) },
    skippedPart && atBase(job, skippedPart),
  ]) {
    const base = part && lineFor(job, job.shape, part) ? (await runOnBase(job, part)).run : undefined;
    const isWanted = ({ id, file }: RanTest): boolean =>
      wanted.includes(file ?? "") || skipped.some((test) => test.id === id);
    for (const test of base?.results?.tests.filter(isWanted) ?? []) tests.set(test.id, test);
  }
  return {
    results: { tests: [...tests.values()], unnamed: { passed: 0, failed: 0, skipped: 0 }, incomplete: null },
  };
}
