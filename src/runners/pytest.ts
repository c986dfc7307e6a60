import { join } from "node:path";
import { readJunit } from "../evidence/reports/junit.js";
import { countOf, loadFailure, reportedTest, reportOf } from "../evidence/reports/report.js";
import { shellQuote } from "../platform/process.js";
import type { Runner } from "./runner.js";
import { readSmallFile } from "./shared/files.js";
import {
  linesRunByPython,
  notImportedByPython,
  PYTHON,
  PYTHON_DECLARATION,
  PYTHON_MANIFEST,
  PYTHON_TEST,
  PYTHON_VARIABLES,
  pythonEnvironment,
} from "./shared/python.js";
import { joined, withPaths } from "./shared/words.js";

const COMMAND = /^py\.?test(-3)?( |$)/;
const TOTALS =
  /^=* ?((\d+ [a-z]+( [a-z]+)?, )*\d+ [a-z]+( [a-z]+)?|no tests ran) in [\d.]+( seconds|s)( \([\d:]+\))? ?=*$/m;
const FAILURE = /^(?:FAILED|ERROR) (\S+?\.py)(?:::(.+?))?(?: - (.*))?$/m;
const TEST_FILE = /(^|\/)test_[^/]*\.py$|_test\.py$/;
const SETTINGS = ["pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"];
const COLLECTION_FAILURE = "collection failure";

function settingsIn(folder: string): string {
  return SETTINGS.map((name) => readSmallFile(join(folder, name))).join("\n");
}

/** The words of a setting, in INI or TOML. */
function setting(text: string, key: string): string[] {
  const [, value = ""] = new RegExp(`^${key} *=(.*(?:\\r?\\n[ \\t].*)*)`, "m").exec(text) ?? [];
  return value.replace(/#.*/g, "").match(/[^\s"',[\]]+/g) ?? [];
}

export const pytest: Runner = {
  name: "pytest",
  command: COMMAND,
  sources: PYTHON,
  async detect({ files, read, installed }) {
    const tests = files.filter((path) => PYTHON_TEST.test(path));
    const settings = await read(...files.filter((path) => PYTHON_MANIFEST.test(path)));
    const isWanted =
      files.includes("conftest.py") ||
      /pytest|^(async )?def test/m.test(`${settings}\n${await read(...tests.slice(0, 10))}`);
    const canCollect = installed("pytest") && tests.some((path) => TEST_FILE.test(path));
    return isWanted || canCollect ? { test: "python -m pytest" } : null;
  },
  adopts: {
    words:
      /^(-[mk] not .*|-[Wcop] ?\S+|--(ds|dc|ignore|ignore-glob|deselect|import-mode|asyncio-mode|doctest-glob)[= ]\S+|--(doctest-modules|strict-markers|strict-config))$/,
    variables: PYTHON_VARIABLES,
  },
  prepare(launch) {
    const [call, another] = launch.calls.filter((each) => COMMAND.test(each));
    const path =
      launch.reports &&
      !another &&
      !call?.includes("no:junitxml") &&
      join(launch.reports, "pytest-junit.xml");
    // The older family is the one that names each test's file.
    const flags = joined(
      " ",
      launch.env.PYTEST_ADDOPTS,
      "--maxfail=0 --continue-on-collection-errors",
      path && `--junitxml=${shellQuote(path)} -o junit_family=xunit1`,
    );
    return { env: { ...pythonEnvironment(launch), PYTEST_ADDOPTS: flags } };
  },
  keepGoing: (call) =>
    / (-[a-z]*x[a-z]*|--exitfirst|--maxfail\S*)( |$)/.test(call) && !call.endsWith(" --maxfail=0")
      ? `${call} --maxfail=0`
      : call,
  tests: {
    isFile: (path) => TEST_FILE.test(path),
    scope(call, folder) {
      const settings = settingsIn(folder);
      const options = [call, ...setting(settings, "addopts")].join(" ");
      const flagged = options.match(/(?<=--ignore(?:-glob)?[= ])\S+/g) ?? [];
      const pruned = setting(settings, "norecursedirs").map((name) => `**/${name}/*`);
      return { paths: setting(settings, "testpaths"), ignored: [...flagged, ...pruned] };
    },
    declaration: PYTHON_DECLARATION,
  },
  select(call, files, { tests, quick, folder }) {
    const options = [call, ...setting(settingsIn(folder), "addopts")].join(" ");
    const names = [...new Set(tests.map(({ name }) => name.split("[")[0] ?? ""))];
    return joined(
      " ",
      withPaths(call, files),
      names.length > 0 && names.every((name) => /^\w+$/.test(name)) && `-k '${names.join(" or ")}'`,
      quick && !/[\s"']-m/.test(options.replace(/-m (py\.?test|coverage)/g, "")) && "-m 'not slow'",
      // Part of a suite would fall short of the threshold.
      options.includes("--cov") && "--no-cov",
    );
  },
  notLoaded: notImportedByPython,
  linesRun: linesRunByPython,
  bail: "-x",
  switches: /^-([qvxsl]+|r\w+|-(verbose|quiet|strict[\w-]*|no-[\w-]+|doctest-modules|showlocals))$/,
  signature: new RegExp(`${TOTALS.source}|${FAILURE.source}`, "m"),
  readOutput(lines) {
    const totals = lines.filter((line) => TOTALS.test(line));
    const tests = lines.flatMap((line) => {
      const [, file, name, message = ""] = FAILURE.exec(line) ?? [];
      return !file ? [] : name ? reportedTest(name, "failed", { file, message }) : loadFailure(file, message);
    });
    const counts = {
      passed: countOf(totals, "passed|xpassed"),
      failed: countOf(totals, "failed|errors?"),
      skipped: countOf(totals, "skipped|xfailed"),
    };
    return reportOf(tests, counts, totals.length > 0 ? null : "pytest did not print its totals");
  },
  stoppedEarly: (output) =>
    /^!{3,} (stopping after .*?|Interrupted.*?|.*Exit: .*?) !{3,}$/m.exec(output.slice(-600))?.[1] ?? null,
  readReport(text) {
    // Its totals count subtests, which have no element.
    const report = readJunit(text.replace(/(?<=<testsuite [^>]{0,200}) tests="\d+"/, ""));
    // A run that is interrupted ends on a case with no name.
    const tests = report?.tests
      .filter(({ name }) => name)
      .map((test) => {
        if (test.message.startsWith(COLLECTION_FAILURE))
          return loadFailure(test.file ?? test.name, test.message.slice(COLLECTION_FAILURE.length).trim());
        const [, module = "", suite] = /^(.*?)(?:\.([A-Z][\w.]*))?$/.exec(test.group) ?? [];
        // The report gives an inherited test the file of its base class.
        const isInherited = module && !test.file?.replaceAll("/", ".").includes(module);
        return { ...test, suite, file: isInherited ? `${module.replaceAll(".", "/")}.py` : test.file };
      });
    return report && tests ? { ...report, tests } : null;
  },
};
