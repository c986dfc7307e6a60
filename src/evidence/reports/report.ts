export type TestStatus = "passed" | "failed" | "skipped" | "flaky";

export interface ReportedTest {
  name: string;
  /** The package, class or binary that it belongs to, where names are unique only within one. */
  group: string;
  /** As the runner wrote it. */
  file: string | null;
  line: number | null;
  status: TestStatus;
  message: string;
  durationMs?: number;
  /** Its class, where one file may hold several. */
  suite?: string;
  /** It stands for a whole file or package that did not compile or load, so that none of its tests ran. */
  didNotLoad?: boolean;
}

/** What a test runner said, in any format. */
export interface TestReport {
  tests: ReportedTest[];
  /** Tests that were counted but not named. */
  unnamed: { passed: number; failed: number; skipped: number };
  /** `unnamed.passed` counts whole suites, whose tests were not printed. */
  countsSuites?: boolean;
  /** Why the report shows less than a whole run, if it does. */
  incomplete: string | null;
}

/** Gives null for text that is not in its format. Never throws. */
export type ReportReader = (text: string) => TestReport | null;

const MAX_MESSAGE_CHARS = 4000;

export function reportedTest(
  name: string,
  status: TestStatus,
  rest: Partial<ReportedTest> = {},
): ReportedTest {
  const message = rest.message ?? "";
  const half = MAX_MESSAGE_CHARS / 2;
  const kept =
    message.length > MAX_MESSAGE_CHARS ? `${message.slice(0, half)}\n…\n${message.slice(-half)}` : message;
  return { name, status, group: "", file: null, line: null, ...rest, message: kept };
}

export function loadFailure(file: string, message: string): ReportedTest {
  return reportedTest(file, "failed", { file, message, didNotLoad: true });
}

/** A report of `tests`. Where the runner's own totals are higher, the rest count as unnamed. */
export function reportOf(
  tests: ReportedTest[],
  totals: Partial<TestReport["unnamed"]> = {},
  incomplete: string | null = null,
): TestReport {
  const rest = (status: keyof TestReport["unnamed"]): number =>
    Math.max(0, (totals[status] ?? 0) - tests.filter((test) => test.status === status).length);
  return {
    tests,
    unnamed: { passed: rest("passed"), failed: rest("failed"), skipped: rest("skipped") },
    incomplete,
  };
}

export function mergeReports(reports: readonly TestReport[]): TestReport {
  const sum = (status: keyof TestReport["unnamed"]): number =>
    reports.reduce((total, { unnamed }) => total + unnamed[status], 0);
  return {
    tests: reports.flatMap(({ tests }) => tests),
    unnamed: { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped") },
    countsSuites: reports.some(({ countsSuites }) => countsSuites),
    incomplete: reports.find(({ incomplete }) => incomplete)?.incomplete ?? null,
  };
}

/** The sum of the numbers that stand before `word` in summary lines, as in "3 passed". */
export function countOf(lines: readonly string[], word: string): number {
  const pattern = new RegExp(`(?<!\\d)(\\d{1,9}) (?:${word})\\b`, "g");
  return [...lines.join("\n").matchAll(pattern)].reduce((sum, match) => sum + Number(match[1]), 0);
}

/** Lines, each cut to a length that keeps every pattern quick. */
export function linesOf(text: string): string[] {
  return text.split(/\r?\n/).map((line) => line.slice(0, 1000));
}
