import {
  countOf,
  loadFailure,
  type ReportedTest,
  reportedTest,
  reportOf,
} from "../evidence/reports/report.js";
import type { Runner } from "./runner.js";
import { SCRIPT, TEST_FILES, testsImport, withoutBail } from "./shared/javascript.js";
import { withPaths } from "./shared/words.js";

export const bun: Runner = {
  name: "bun",
  command: /^bun test( |$)/,
  sources: SCRIPT,
  async detect(project) {
    const isLocked = project.files.some((path) => path.startsWith("bun.lock")) && project.installed("bun");
    return isLocked || (await testsImport(project, "bun:test")) ? { test: "bun test" } : null;
  },
  // Under an agent it leaves out the names of the tests that pass.
  prepare: () => ({ env: { CLAUDECODE: undefined, AGENT: undefined } }),
  select: withPaths,
  tests: TEST_FILES,
  loadsByImport: true,
  keepGoing: withoutBail,
  signature: /^Ran \d+ tests? across/m,
  readOutput(lines) {
    const tests: ReportedTest[] = [];
    let file: string | null = null;
    let since = 0;
    for (const [at, line] of lines.entries()) {
      // What follows repeats the results above.
      if (/^\d+ tests? (skipped|failed|todo):$/.test(line)) break;
      const header = /^(?:::group::)?(\S.*\.[cm]?[jt]sx?):$/.exec(line)?.[1];
      const [, word, name] = /^\((pass|fail|skip|todo)\) (.*?)(?: \[[\d.]+m?s\])?$/.exec(line) ?? [];
      file = header ?? file;
      const status = word === "pass" ? "passed" : word === "fail" ? "failed" : "skipped";
      const message = status === "failed" ? lines.slice(since, at).join("\n").trim() : "";
      if (name) tests.push(reportedTest(name, status, { file, message }));
      if (line === "# Unhandled error between tests" && file)
        tests.push(loadFailure(file, lines.slice(at + 1, at + 20).join("\n")));
      if (header || name) since = at + 1;
    }
    const totals = lines.filter((line) => /^ *\d+ (pass|fail|skip)$/.test(line));
    const count = (word: string): number => countOf(totals, word);
    return reportOf(tests, { passed: count("pass"), failed: count("fail"), skipped: count("skip") });
  },
};
