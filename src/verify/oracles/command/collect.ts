import { type Dirent, readdirSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import picomatch from "picomatch";
import { readJunit } from "../../../evidence/reports/junit.js";
import { readEvents, readJestJson, readNodeSummary } from "../../../evidence/reports/node-runners.js";
import { mergeReports, reportOf, type TestReport } from "../../../evidence/reports/report.js";
import { readTap } from "../../../evidence/reports/tap.js";
import { readTextFile } from "../../../platform/files.js";
import type { CommandShape } from "./describe.js";
import { RUNNERS } from "./runners.js";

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

const JVM_REPORTS = ["**/{surefire,failsafe}-reports/TEST-*.xml", "**/build/test-results/**/TEST-*.xml"];
const USUAL_REPORTS = [
  "{junit,report,result,test-re,TEST-}*.xml",
  "{test-results,test-reports,reports}/*.xml",
];
const NEVER_ENTERED = /^(node_modules|\.git|\.venv|src|classes|test-classes)$/;
const MAX_DEPTH = 8;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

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

async function readReports(paths: readonly string[], mustRead: boolean): Promise<TestReport[]> {
  const reports: TestReport[] = [];
  for (const path of paths) {
    const text = await readTextFile(path).catch(() => "");
    const read = path.endsWith(".events") ? readEvents : path.endsWith(".json") ? readJestJson : undefined;
    const report = read ? read(text) : (readJunit(text) ?? readTap(text));
    const module = /^(.*)\/(?:target|build)\/[^/]*(?:reports|results)\//.exec(path)?.[1];
    for (const test of report?.tests ?? []) {
      test.message = stripVTControlCharacters(test.message);
      if (module)
        test.file ??= `${module}/src/test/java/${test.group.replace(/\$.*/, "").replaceAll(".", "/")}.java`;
    }
    if (report || mustRead)
      reports.push(report ?? reportOf([], {}, "the report cannot be read as JUnit XML or TAP"));
  }
  return reports;
}

/** What the run said of its tests. Null when nothing in it reads as a test report. */
export async function collectReport(sources: ReportSources): Promise<TestReport | null> {
  const { shape, declared, output } = sources;
  if (declared) {
    const reports = await readReports(freshFiles(declared, sources), true);
    return reports.length > 0
      ? mergeReports(reports)
      : reportOf([], {}, `this run did not write ${declared.join(", ")}`);
  }
  if (shape.kind !== "test" && shape.kind !== "other") return null;
  const probed = walk(sources.probes, 0);
  const reports = await readReports(probed, true);
  const isJvm = shape.runners.some((name) => name === "maven" || name === "gradle");
  if (isJvm) reports.push(...(await readReports(freshFiles(JVM_REPORTS, sources), true)));
  if (reports.length === 0) {
    const named = shape.reaches.flatMap((words) => words.match(/[^\s=]+\.(?:xml|tap)\b/g) ?? []);
    reports.push(...(await readReports(freshFiles([...named, ...USUAL_REPORTS], sources), false)));
    if (reports.length > 0) return mergeReports(reports);
  }
  const isProbed = (name: keyof typeof RUNNERS): boolean =>
    probed.some((path) =>
      name === "pytest"
        ? path.endsWith(".xml")
        : name !== "bun" && RUNNERS[name].files.test(".js") && !path.endsWith(".xml"),
    );
  const known = shape.runners.filter((name) => !isProbed(name)).map((name) => RUNNERS[name].read);
  reports.push(...[...new Set(known)].flatMap((read) => read(output) ?? []));
  if (reports.length > 0) return mergeReports(reports);
  if (shape.runners.length > 0) return null;
  const { go, cargo, pytest, unittest, bun } = RUNNERS;
  const guesses = [readTap, go.read, cargo.read, pytest.read, unittest.read, bun.read, readNodeSummary];
  const printed = /^\s*(<\?xml|<testsuite)/.test(output) ? readJunit(output) : null;
  return guesses.reduce<TestReport | null>((found, read) => found ?? read(output), printed);
}
