import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { countOf, loadFailure, reportOf, type TestReport } from "../evidence/reports/report.js";
import { readTap } from "../evidence/reports/tap.js";
import type { Launch, Runner } from "./runner.js";
import { readSmallFile } from "./shared/files.js";
import { probePath, readEvents, SCRIPT, TEST_FILES, testsImport, withProbe } from "./shared/javascript.js";
import { withPaths } from "./shared/words.js";

const COMMAND = /^(node|tsx) (.* )?--test( |$)/;
const SUMMARY = /^[#ℹ] (pass|fail|skipped) (\d+)$/m;

/** Node wants a destination for each reporter, so what can be added depends on what the calls have. */
function reporterFlags({ calls, env }: Launch): string | undefined {
  const ours = `--test-reporter=${probePath("test-reporter.mjs")} --test-reporter-destination=stderr`;
  const needs = calls
    .filter((call) => COMMAND.test(call))
    .map((call) => {
      if (call.includes("--test-reporter-destination")) return ours;
      return `${ours}${call.includes("--test-reporter") ? "" : " --test-reporter=spec"} --test-reporter-destination=stdout`;
    });
  return new Set(needs).size === 1 && !env.NODE_OPTIONS?.includes("--test-reporter") ? needs[0] : undefined;
}

/** Node reports a file that declared no test as one test: a script of assertions, a helper, or one that broke or quit. */
function withBareFiles(report: TestReport, folder = ""): TestReport {
  let { incomplete } = report;
  const tests = report.tests.flatMap((test) => {
    const known = test.file?.startsWith("file:") ? fileURLToPath(test.file) : test.file;
    const file = known ?? test.name;
    if (!SCRIPT.test(test.name) || !file.endsWith(test.name) || (!known && file.includes(" > ")))
      return { ...test, file: known };
    const whole = { ...test, name: file, file };
    if (test.status === "failed")
      return /^\W*AssertionError/m.test(test.message) ? whole : loadFailure(file, test.message);
    const text = readSmallFile(resolve(folder, file)) ?? "";
    if (text.includes("node:test") && /^[ \t]*(await )?(test|it)\(/m.test(text))
      incomplete ??= `${basename(file)} ended without reporting its tests`;
    const isHelper =
      text.includes("node:test") || /helper|util|setup|fixture|common|support/i.test(basename(file));
    return !isHelper && /\bassert[.(]/.test(text) ? whole : [];
  });
  return { ...report, tests, incomplete };
}

export const nodeTest: Runner = {
  name: "node",
  // borp is a thin program around it, which the preloaded probe gives a reporter.
  command: new RegExp(`${COMMAND.source}|^borp( |$)`),
  sources: SCRIPT,
  detect: async (project) => ((await testsImport(project, "node:test")) ? { test: "node --test" } : null),
  prepare: (launch) => withProbe(launch, reporterFlags(launch)),
  // Part of a suite would fall short of a threshold.
  select: (call, files) =>
    withPaths(call.replace(/ (--check-coverage|--coverage|-C|--test-coverage-\w+=\S+)(?= |$)/g, ""), files),
  switches: /^--(test|no-\S+|experimental-(test-\S+|strip-types))$/,
  tests: TEST_FILES,
  loadsByImport: true,
  signature: SUMMARY,
  readOutput(lines, folder) {
    const tap = folder && readTap(lines.join("\n"));
    if (tap) return withBareFiles(tap, folder);
    const totals = lines.filter((line) => SUMMARY.test(line)).map((line) => line.replace(SUMMARY, "$2 $1"));
    const count = (word: string): number => countOf(totals, word);
    return reportOf([], { passed: count("pass"), failed: count("fail"), skipped: count("skipped") });
  },
  readReport: (text) => withBareFiles(readEvents(text)),
  noise: /^\s*(generatedMessage|code|operator|diff): /,
};
