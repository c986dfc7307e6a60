import { stripVTControlCharacters } from "node:util";
import { SaxesParser } from "saxes";
import { type ReportedTest, type ReportReader, reportedTest, reportOf, type TestStatus } from "./report.js";

const OUTCOMES: ReadonlyMap<string, TestStatus> = new Map([
  ["failure", "failed"],
  ["error", "failed"],
  ["skipped", "skipped"],
  ["flakyFailure", "flaky"],
  ["flakyError", "flaky"],
]);
const RANK: readonly TestStatus[] = ["passed", "skipped", "flaky", "failed"];

interface Suite {
  attributes: Record<string, string>;
  /** How many cases had been read when it opened. */
  from: number;
}

/** JUnit XML, in the dialects that test runners write. */
export const readJunit: ReportReader = (xml) => {
  if (!/<testsuites?[\s>/]/.test(xml)) return null;
  const tests: ReportedTest[] = [];
  const suites: Suite[] = [];
  let incomplete: string | null = null;
  let declaredFailures = 0;
  let current: ReportedTest | undefined;
  let outcome: string | undefined;
  const parser = new SaxesParser();
  const addText = (text: string): void => {
    if (!current || !outcome || !text.trim()) return;
    current.message = text.trim().startsWith(current.message)
      ? text.trim()
      : `${current.message}\n${text.trim()}`;
  };
  parser.on("opentag", ({ name, attributes }) => {
    const status = OUTCOMES.get(name);
    if (name === "testsuite" || name === "testsuites") suites.push({ attributes, from: tests.length });
    else if (name === "testcase") {
      const suite = suites.at(-1)?.attributes;
      current = reportedTest(
        attributes.name ?? "",
        /^(disabled|notrun|skipped)$/.test(attributes.status ?? "") ? "skipped" : "passed",
        {
          group: attributes.classname ?? suite?.name ?? "",
          file: attributes.file ?? suite?.file ?? null,
          durationMs: Number(attributes.time) * 1000 || 0,
        },
      );
    } else if (current && status && RANK.indexOf(status) > RANK.indexOf(current.status)) {
      outcome = name;
      current.status = status;
      current.message = attributes.message ?? "";
    }
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", ({ name }) => {
    if (name === outcome) outcome = undefined;
    if (name === "testcase" && current) {
      tests.push(reportedTest(current.name, current.status, current));
      current = undefined;
    }
    const suite = name === "testsuite" || name === "testsuites" ? suites.pop() : undefined;
    if (!suite) return;
    const { tests: declared, failures, errors } = suite.attributes;
    const found = tests.slice(suite.from);
    const failed = found.filter(({ status }) => status === "failed" || status === "flaky").length;
    // Totals may count subtests, which have no element, so they are held only against a suite that shows none.
    if (failed === 0)
      declaredFailures = Math.max(declaredFailures, (Number(failures) || 0) + (Number(errors) || 0));
    if (Number(declared) > found.length)
      incomplete ??= `the report counts ${declared} tests and lists ${found.length}`;
  });
  try {
    parser
      .write(
        stripVTControlCharacters(xml)
          .replace(/(?![\t\n\r])\p{Cc}|&#(?:x1b|27);/giu, "")
          .trimStart(),
      )
      .close();
  } catch {
    incomplete = "the report is cut off or is not well-formed XML";
  }
  return reportOf(tests, { failed: declaredFailures }, incomplete);
};
