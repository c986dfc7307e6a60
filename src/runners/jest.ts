import * as z from "zod";
import { loadFailure, reportedTest, reportOf } from "../evidence/reports/report.js";
import type { Runner } from "./runner.js";
import {
  byDependency,
  parseJson,
  SCRIPT,
  TEST_FILES,
  totalsIn,
  withoutBail,
  withProbe,
} from "./shared/javascript.js";
import { withWords } from "./shared/words.js";

const SUMMARY = /^Tests: +(\d+ \w+, )*\d+ total/m;

const assertion = z.object({
  ancestorTitles: z.array(z.string()),
  title: z.string(),
  status: z.string(),
  failureMessages: z.array(z.string()).nullish(),
  invocations: z.number().nullish(),
});
const suite = z.object({
  name: z.string(),
  status: z.string(),
  message: z.string().nullish(),
  assertionResults: z.array(assertion),
});

export const jest: Runner = {
  name: "jest",
  command: /^(jest|react-scripts test|node .*\/jest(\.js)?)( |$)/,
  sources: SCRIPT,
  detect: byDependency("jest", "jest"),
  adopts: { words: /^((-c|--config|--env)[= ]\S+)$/, variables: /^NODE_(ENV|OPTIONS)$/ },
  prepare: withProbe,
  // A flag comes first, since some of jest's options would take the paths as more values.
  select: (call, files) =>
    withWords(
      `${call.replace(/ --(coverage|collectCoverage)(?= |$)/, "")} --coverage=false --runTestsByPath`,
      files,
    ),
  bail: "--bail",
  switches: /^--(ci|coverage|verbose|runInBand|silent|passWithNoTests|no-\S+)$/,
  tests: {
    ...TEST_FILES,
    related: (call, sources) => withWords(`${call} --json --listTests --findRelatedTests`, sources),
  },
  loadsByImport: true,
  keepGoing: withoutBail,
  signature: SUMMARY,
  readOutput: totalsIn(SUMMARY),
  readReport(text) {
    const suites = parseJson(z.object({ testResults: z.array(suite) }), text)?.testResults;
    const tests = suites?.flatMap(({ name: file, status, message, assertionResults }) => {
      const own = assertionResults.map(({ ancestorTitles, title, status, failureMessages, invocations }) => {
        const pass = (invocations ?? 1) > 1 || failureMessages?.length ? "flaky" : "passed";
        const outcome = status === "passed" ? pass : status === "failed" ? "failed" : "skipped";
        const name = [...ancestorTitles.filter(Boolean), title].join(" > ");
        return reportedTest(name, outcome, { file, message: failureMessages?.join("\n") });
      });
      if (status !== "failed" || own.some((test) => test.status === "failed")) return own;
      return [...own, loadFailure(file, (message ?? "").replace(/^.*Test suite failed to run/, "").trim())];
    });
    return tests ? reportOf(tests) : null;
  },
};
