import type { Runner } from "./runner.js";
import { firstIn } from "./shared/files.js";
import {
  linesRunByPython,
  notImportedByPython,
  PYTHON,
  PYTHON_DECLARATION,
  PYTHON_MANIFEST,
  PYTHON_VARIABLES,
  pythonEnvironment,
} from "./shared/python.js";
import { withWords } from "./shared/words.js";
import { unittest } from "./unittest.js";

/** Django's own suite takes its labels from `tests/`. It skips these folders there, or needs a spatial database. */
const NOT_RUN = /(^|\/)(data|import_error_package|test_runner_apps|gis_tests)\//;

function isOwnSuite(call: string): boolean {
  return call.includes("runtests.py");
}

/** Django's runner, as a project calls it and as Django's own `tests/runtests.py` does. It prints as unittest does. */
export const django: Runner = {
  name: "django",
  command:
    /^((python[\d.]* )?(\S*\/)?manage\.py|django(-admin)?) test( |$)|^(python[\d.]* (\S*\/)?)?runtests\.py( |$)/,
  // Other projects have a `runtests.py` too, which takes other arguments.
  isCalled: (call, folder) =>
    !isOwnSuite(call) || firstIn(folder, ["django/test/runner.py", "../django/test/runner.py"]) !== null,
  sources: PYTHON,
  async detect({ files, read }) {
    if (files.includes("tests/runtests.py") && files.includes("django/test/runner.py"))
      return { test: "python tests/runtests.py" };
    const settings = await read(...files.filter((path) => PYTHON_MANIFEST.test(path)));
    return files.includes("manage.py") && !settings.includes("pytest")
      ? { test: "python manage.py test -v 2" }
      : null;
  },
  adopts: { words: /^(test|--(settings|pythonpath|exclude-tag)[= ]\S+)$/, variables: PYTHON_VARIABLES },
  prepare(launch) {
    const env = pythonEnvironment(launch);
    const isQuiet = launch.isDirect && !/ (-v|--verbosity)/.test(launch.line);
    return { env, line: isQuiet ? `${launch.line} -v 2` : launch.line };
  },
  keepGoing: (call) => call.replace(" --failfast", ""),
  tests: {
    isFile: (path, call) =>
      /(^|\/)test[^/]*\.py$/.test(path) &&
      !(isOwnSuite(call) && (NOT_RUN.test(path) || path.startsWith("django/"))),
    declaration: PYTHON_DECLARATION,
  },
  select(call, files, { tests }) {
    const top = isOwnSuite(call) ? /^tests\// : /^src\//;
    const labels =
      tests.length > 0
        ? tests.map(({ group, name }) => (name.startsWith("test") ? `${group}.${name}` : group))
        : files.map((file) => file.replace(top, "").slice(0, -3).replaceAll("/", "."));
    // Its workers cannot send a failure back without tblib, and cost more to start than a few tests take.
    return `${withWords(call, labels)}${isOwnSuite(call) ? " --parallel 1" : ""}`;
  },
  switches: /^--(no-?input|keepdb|reverse|buffer|debug-mode|timing)$/,
  notLoaded: notImportedByPython,
  linesRun: linesRunByPython,
  bail: "--failfast",
  signature: unittest.signature,
  readOutput: unittest.readOutput,
  noise: /^ +(Applying|Creating table) /,
};
