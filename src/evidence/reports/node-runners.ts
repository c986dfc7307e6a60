import * as z from "zod";
import { countOf, linesOf, type ReportedTest, type ReportReader, reportedTest, reportOf } from "./report.js";

const jestJson = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      message: z.string().nullish(),
      assertionResults: z.array(
        z.object({
          ancestorTitles: z.array(z.string()),
          title: z.string(),
          status: z.string(),
          failureMessages: z.array(z.string()).nullish(),
          invocations: z.number().nullish(),
        }),
      ),
    }),
  ),
});

const eventLine = z.union([
  z.object({ end: z.literal(true) }),
  z.object({
    name: z.string(),
    file: z.string().nullable(),
    line: z.number().nullable().default(null),
    status: z.enum(["passed", "failed", "skipped"]),
    message: z.string(),
    isFile: z.boolean().default(false),
  }),
]);

function parsed<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The JSON report of jest, which vitest writes too. */
export const readJestJson: ReportReader = (text) => {
  const report = parsed(jestJson, text);
  if (!report) return null;
  return reportOf(
    report.testResults.flatMap(({ name: file, status: fileStatus, message, assertionResults }) => {
      const tests = assertionResults.map(
        ({ ancestorTitles, title, status, failureMessages, invocations }) => {
          const wasRetried = (invocations ?? 1) > 1 || Boolean(failureMessages?.length);
          const outcome =
            status === "passed"
              ? wasRetried
                ? "flaky"
                : "passed"
              : status === "failed"
                ? "failed"
                : "skipped";
          return reportedTest([...ancestorTitles.filter(Boolean), title].join(" > "), outcome, {
            file,
            message: failureMessages?.join("\n"),
          });
        },
      );
      const isUnexplained = fileStatus === "failed" && !tests.some(({ status }) => status === "failed");
      const reason = (message ?? "").replace(/^.*Test suite failed to run/, "").trim();
      return isUnexplained
        ? [...tests, reportedTest(file, "failed", { file, message: reason, isFile: true })]
        : tests;
    }),
  );
};

/** The lines that Credence's own reporters write for node:test and Mocha. */
export const readEvents: ReportReader = (text) => {
  const lines = text.split("\n").flatMap((line) => (line.startsWith("{") && parsed(eventLine, line)) || []);
  const tests = lines.flatMap((line) => ("end" in line ? [] : [reportedTest(line.name, line.status, line)]));
  return reportOf(
    tests,
    {},
    lines.some((line) => "end" in line) ? null : "the test runner stopped before its end",
  );
};

export const readBun: ReportReader = (text) => {
  const lines = linesOf(text);
  if (!lines.some((line) => /^Ran \d+ tests? across/.test(line))) return null;
  const tests: ReportedTest[] = [];
  let file: string | null = null;
  let since = 0;
  for (const [at, line] of lines.entries()) {
    // What follows repeats the results above.
    if (/^\d+ tests? (skipped|failed|todo):$/.test(line)) break;
    const header = /^(?:::group::)?(\S.*\.[cm]?[jt]sx?):$/.exec(line);
    const [, word, name] = /^\((pass|fail|skip|todo)\) (.*?)(?: \[[\d.]+m?s\])?$/.exec(line) ?? [];
    if (header) file = header[1] ?? null;
    const status = word === "pass" ? "passed" : word === "fail" ? "failed" : "skipped";
    if (name)
      tests.push(
        reportedTest(name, status, {
          file,
          message: status === "failed" ? lines.slice(since, at).join("\n").trim() : "",
        }),
      );
    if (line === "# Unhandled error between tests" && file) {
      const message = lines.slice(at + 1, at + 20).join("\n");
      tests.push(reportedTest(file, "failed", { file, message, isFile: true }));
    }
    if (header || name) since = at + 1;
  }
  const totals = lines.filter((line) => /^ *\d+ (pass|fail|skip)$/.test(line));
  return reportOf(tests, {
    passed: countOf(totals, "pass"),
    failed: countOf(totals, "fail"),
    skipped: countOf(totals, "skip"),
  });
};

/** The closing lines of jest, vitest, Mocha and node:test, for when there is no report to read. */
export const readNodeSummary: ReportReader = (text) => {
  const lines = linesOf(text)
    .map((line) => line.replace(/^ℹ (pass|fail|skipped) (\d+)$/, "Tests: $2 $1"))
    .filter((line) => /^ {0,8}(Tests:? +\d+ \w|\d+ (passing \(|failing$|pending$))/.test(line));
  if (lines.length === 0) return null;
  return reportOf([], {
    passed: countOf(lines, "pass|passed|passing"),
    failed: countOf(lines, "fail|failed|failing"),
    skipped: countOf(lines, "skipped|pending|todo"),
  });
};
