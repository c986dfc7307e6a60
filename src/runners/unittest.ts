import { posix } from "node:path";
import {
  countOf,
  loadFailure,
  type ReportedTest,
  reportedTest,
  reportOf,
} from "../evidence/reports/report.js";
import type { Runner } from "./runner.js";
import { firstIn } from "./shared/files.js";
import {
  linesRunByPython,
  notImportedByPython,
  PYTHON,
  PYTHON_DECLARATION,
  PYTHON_TEST,
  PYTHON_VARIABLES,
  pythonEnvironment,
} from "./shared/python.js";
import { withWords } from "./shared/words.js";

const CASE = /^(?:(FAIL|ERROR|UNEXPECTED SUCCESS): )?(\S+) \(([\w.]+)\)/;
const RAN = /^Ran \d+ tests? in /;
const RULE = "-".repeat(70);

/** The traceback under the heading on line `at`. */
function tracebackAt(lines: readonly string[], at: number): string {
  const following = lines.slice(at + 1, at + 200).filter((line) => line !== RULE);
  const end = following.findIndex((line) => line.startsWith("=".repeat(70)) || RAN.test(line));
  return following
    .slice(0, end === -1 ? undefined : end)
    .join("\n")
    .trim();
}

function fileOf(module: string, folder?: string): string | null {
  return firstIn(
    folder,
    ["", "tests/", "test/", "src/"].map((top) => `${top}${module.replaceAll(".", "/")}.py`),
  );
}

export const unittest: Runner = {
  name: "unittest",
  command: /^unittest( |$)/,
  sources: PYTHON,
  async detect({ files, read }) {
    const tests = files.filter((path) => PYTHON_TEST.test(path));
    // It would pass over such tests in silence.
    if (/^(import pytest|from pytest|(async )?def test)/m.test(await read(...tests.slice(0, 10))))
      return null;
    // Discovery does not enter a folder that is not a package.
    const closed = ["tests", "test"].find(
      (name) => tests.some((path) => path.startsWith(`${name}/`)) && !files.includes(`${name}/__init__.py`),
    );
    const pattern = tests.every((path) => path.endsWith("_test.py")) ? " -p '*_test.py'" : "";
    return { test: `python -m unittest discover -v${closed ? ` -s ${closed}` : ""}${pattern}` };
  },
  adopts: {
    words: /^(discover|-v|-[stp] \S+|--(start-directory|top-level-directory|pattern)[= ]\S+)$/,
    variables: PYTHON_VARIABLES,
  },
  prepare(launch) {
    const isQuiet = launch.isDirect && !/ (-v|--verbose)( |$)/.test(launch.line);
    return { env: pythonEnvironment(launch), line: isQuiet ? `${launch.line} -v` : launch.line };
  },
  keepGoing: (call) => call.replace(/ (-f|--failfast)(?= |$)/, ""),
  tests: { isFile: (path) => PYTHON_TEST.test(path), declaration: PYTHON_DECLARATION },
  // Patterns leave discovery as it is, and with it the names under which modules are imported.
  select(_call, files, { tests, whole }) {
    const names = tests.every(({ name }) => name.startsWith("test"))
      ? tests.map(({ name }) => `*.${name}`)
      : [];
    const patterns = names.length > 0 ? names : files.map((file) => `*${posix.parse(file).name}.*`);
    return withWords(
      whole,
      patterns.map((pattern) => `-k${pattern}`),
    );
  },
  notLoaded: notImportedByPython,
  linesRun: linesRunByPython,
  bail: "-f",
  signature:
    /^Ran \d+ tests? in [\d.]+s$|^(FAIL|ERROR): \w+ \([\w.]+\)|^FAILED \((failures|errors)=|^test\w* \([\w.]+\) \.\.\. /m,
  readOutput(lines, folder) {
    const tests = new Map<string, ReportedTest>();
    let current: ReportedTest | undefined;
    for (const [at, line] of lines.entries()) {
      const [, failure, name, path] = CASE.exec(line) ?? [];
      if (name && path) {
        // Before Python 3.11 the brackets hold only the class.
        const group = path.endsWith(`.${name}`) ? path.slice(0, -name.length - 1) : path;
        const message = failure ? tracebackAt(lines, at) : "";
        const { name: module, ext } = posix.parse(group);
        const place = { group, suite: ext.slice(1), file: fileOf(module, folder), message };
        current = group.endsWith("_FailedTest")
          ? loadFailure(fileOf(name, folder) ?? name, message)
          : reportedTest(name, failure ? "failed" : "passed", place);
        tests.set(`${group}.${name}`, current);
      }
      if (current?.status === "passed" && /\.\.\. (skipped\b|expected failure$)/.test(line))
        current.status = "skipped";
      // A run that was cut short has no list of failures at its end.
      if (current && /\.\.\. (FAIL|ERROR)$/.test(line)) current.status = "failed";
    }
    const ends = lines.filter((line) => /^(OK|FAILED|NO TESTS RAN)( \(.*\))?$/.test(line));
    const counted = ends.map((line) => line.replace(/([a-z][a-z ]*)=(\d+)/g, "$2 $1"));
    const failed = countOf(counted, "failures|errors|unexpected successes");
    const skipped = countOf(counted, "skipped|expected failures");
    const passed =
      countOf(
        lines.filter((line) => RAN.test(line)),
        "tests?",
      ) -
      failed -
      skipped;
    const named = [...tests.values()].filter(
      (test) => ends.length > 0 || test !== current || test.status !== "passed",
    );
    // The totals count each failing subtest, which the list holds once.
    const unexplained = named.some(({ status }) => status === "failed") ? 0 : failed;
    const incomplete = ends.length > 0 ? null : "unittest did not print its result";
    return reportOf(named, { passed, failed: unexplained, skipped }, incomplete);
  },
};
