import { statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import picomatch from "picomatch";
import { readJunit } from "../../evidence/reports/junit.js";
import { mergeReports, reportOf, type TestReport } from "../../evidence/reports/report.js";
import { readTap } from "../../evidence/reports/tap.js";
import { readTextFile } from "../../platform/files.js";
import { RUNNERS } from "../index.js";
import { readOutputs } from "../printed.js";
import type { Runner } from "../runner.js";
import { entriesOf } from "../shared/files.js";
import type { CommandShape } from "./describe.js";

export interface ReportSources {
  shape: CommandShape;
  /** Where the command ran. */
  folder: string;
  /** The check's `report` key. */
  declared: readonly string[] | undefined;
  /** Our own folder, which was empty when the run began. */
  probes: string;
  /** By the file system's clock. */
  startedAt: number;
  output: string;
}

const USUAL_REPORTS = [
  "{junit,report,result,test-re,TEST-}*.xml",
  "{test-results,test-reports,reports}/*.xml",
];
const NEVER_ENTERED = /^(node_modules|\.git|\.venv|src|classes|test-classes)$/;
const MAX_DEPTH = 8;

function walk(folder: string, depth: number): string[] {
  return entriesOf(folder).flatMap((entry) => {
    if (!entry.isDirectory()) return [join(folder, entry.name)];
    return depth > 0 && !NEVER_ENTERED.test(entry.name) ? walk(join(folder, entry.name), depth - 1) : [];
  });
}

/** The files that match and were written during the run. The change time is used since no program can set it. */
function freshFiles(patterns: readonly string[], { folder, startedAt }: ReportSources): string[] {
  const found = patterns.flatMap((pattern) => {
    const { base, glob, isGlob } = picomatch.scan(pattern);
    const start = resolve(folder, base);
    if (!isGlob) return [start, ...walk(start, 1).filter((path) => /\.(xml|tap)$/.test(path))];
    const matches = picomatch(glob, { dot: true });
    return walk(start, glob.includes("**") ? MAX_DEPTH : glob.split("/").length - 1).filter((path) =>
      matches(relative(start, path)),
    );
  });
  return [...new Set(found)].filter((path) => {
    const stat = statSync(path, { throwIfNoEntry: false });
    return stat?.isFile() && stat.ctimeMs >= startedAt;
  });
}

/** Null stands for a file that is no report. */
function readFiles(paths: readonly string[], runner?: Runner): Promise<(TestReport | null)[]> {
  return Promise.all(
    paths.map(async (path) => {
      const text = await readTextFile(path).catch(() => "");
      return runner?.readReport ? runner.readReport(text, path) : (readJunit(text) ?? readTap(text));
    }),
  );
}

function merged(reports: readonly (TestReport | null)[]): TestReport | null {
  const unreadable = reportOf([], {}, "the report cannot be read as JUnit XML or TAP");
  return reports.length > 0 ? mergeReports(reports.map((report) => report ?? unreadable)) : null;
}

/** What the run said of its tests. Null when nothing in it reads as a test report. */
export async function collectReport(sources: ReportSources): Promise<TestReport | null> {
  const { shape, declared, output, folder } = sources;
  if (declared) {
    const reader = shape.runners.find(({ reportFiles }) => reportFiles);
    const reports = await readFiles(freshFiles(declared, sources), reader);
    return merged(reports) ?? reportOf([], {}, `this run did not write ${declared.join(", ")}`);
  }
  if (shape.kind !== "test" && shape.kind !== "other") return null;
  const probed = walk(sources.probes, 0);
  const reports: (TestReport | null)[] = [];
  const silent: Runner[] = [];
  for (const runner of RUNNERS) {
    const isCalled = shape.runners.includes(runner);
    const paths = probed.filter((path) => basename(path).startsWith(`${runner.name}-`));
    if (isCalled) paths.push(...freshFiles(runner.reportFiles ?? [], sources));
    if (isCalled && paths.length === 0) silent.push(runner);
    reports.push(...(await readFiles(paths, runner)));
  }
  for (const why of shape.runners.flatMap((runner) => runner.stoppedEarly?.(output) ?? []))
    if (reports.length > 0) reports.push(reportOf([], {}, why));
  if (reports.length > 0) return merged([...reports, ...readOutputs(silent, output, folder)]);
  const named = shape.reaches.flatMap((words) => words.match(/[^\s=]+\.(?:xml|tap)\b/g) ?? []);
  return (
    merged((await readFiles(freshFiles([...named, ...USUAL_REPORTS], sources))).filter(Boolean)) ??
    merged(readOutputs(silent, output, folder)) ??
    // A task named `test` may start another runner than the usual one.
    merged(readOutputs(RUNNERS, output, folder)) ??
    readTap(output) ??
    (output.trimStart().startsWith("<") ? readJunit(output) : null)
  );
}
