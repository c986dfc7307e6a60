import {
  countOf,
  linesOf,
  mergeReports,
  type ReportedTest,
  reportOf,
  type TestReport,
} from "../evidence/reports/report.js";
import { readTap } from "../evidence/reports/tap.js";
import { RUNNERS } from "./index.js";
import type { Runner } from "./runner.js";

/** A run of tests, as far as its printed output shows. */
export interface PrintedRun {
  /** Empty for TAP, and for totals of a runner that has no file here. */
  runners: string[];
  /** Those that the output names. */
  tests: ReportedTest[];
  /** Sums over all suites in the output. */
  passed: number;
  failed: number;
  skipped: number;
  /** How many passed in each suite whose totals stand on one line. */
  passedBySuite: number[];
  /** `passed` counts packages, since their tests were not printed. */
  countsSuites: boolean;
  /** The run's end was seen, so its result is known without an exit code. */
  complete: boolean;
}

/** Closing lines of runners that have no file here, such as ExUnit, AVA, Playwright, Deno, SymPy and gotestsum. */
const OTHER_TOTALS =
  /^(\d+ (doc)?tests?, \d+ failures?\b.*|=* ?tests finished: \d+ passed, .*|DONE \d+ tests?\b.* in [\d.]+s| +\d+ (tests? )?(passed|failed)( \([\d.]+m?s?\))?|(ok|FAILED) \| \d+ passed \| .*)$/;

function readOtherTotals(lines: readonly string[]): TestReport | null {
  const totals = lines.filter((line) => OTHER_TOTALS.test(line));
  const failed = countOf(totals, "(?:tests? )?failed|failures?|errors?|exceptions");
  const passed = countOf(totals, "(?:tests? )?passed") || countOf(totals, "tests?(?! failed)") - failed;
  return totals.length > 0 ? reportOf([], { passed, failed }) : null;
}

/** Those whose output this is. Of runners that print alike, the last stands for all. */
function speakers(runners: readonly Runner[], output: string): Runner[] {
  const bySignature = new Map(runners.map((runner) => [runner.signature, runner]));
  return [...bySignature.values()].filter(({ signature }) => signature.test(output));
}

/** What each of these runners said in the output, if anything. */
export function readOutputs(runners: readonly Runner[], output: string, folder?: string): TestReport[] {
  return speakers(runners, output).flatMap((runner) => runner.readOutput(linesOf(output), folder));
}

/** Says, from a command's output alone, whose run of tests it is and what it reported. Give it text without colours. */
export function recogniseRun(output: string): PrintedRun | null {
  const runners = speakers(RUNNERS, output);
  const lines = linesOf(output);
  const report =
    runners.length > 0
      ? mergeReports(readOutputs(runners, output))
      : (readTap(output) ?? readOtherTotals(lines));
  if (!report) return null;
  const count = (status: keyof TestReport["unnamed"]): number =>
    report.unnamed[status] + report.tests.filter((test) => test.status === status).length;
  const alone = lines.flatMap((line) => readOutputs(runners, line));
  return {
    runners: runners.map(({ name }) => name),
    tests: report.tests,
    passed: count("passed"),
    failed: count("failed"),
    skipped: count("skipped"),
    passedBySuite: alone.flatMap(({ unnamed, countsSuites }) => (!countsSuites && unnamed.passed) || []),
    countsSuites: report.countsSuites === true,
    complete: report.incomplete === null,
  };
}

export function foundNoTests(output: string): boolean {
  return /\bno tests? (files? )?(were )?(found|ran|to run|specified|executed)|Couldn't find any files to test|0 test files matching|matched no packages|^make\S*: (.* is up to date|Nothing to be done.*)\.\s*$/i.test(
    output.slice(-4000),
  );
}

/** A task runner showed an earlier run's output. */
export function wasReplayed(output: string): boolean {
  return /\bCached: +[1-9]\d* cached|cache hit, (replaying|suppressing)|Nx read the output from the cache/.test(
    output,
  );
}

export function didNotCompile(output: string): boolean {
  return /\b(SyntaxError|IndentationError|error TS\d+|could not compile|COMPILATION ERROR|Compilation failed)\b/.test(
    output,
  );
}

export const WATCH_ADVICE = "if it watches for changes, use a form that ends, such as `vitest run`";
