import { posix } from "node:path";
import { callOf, programOf } from "../../evidence/shell.js";
import { literalGlob } from "../../platform/globs.js";
import { shellQuote } from "../../platform/process.js";
import { checkerOf } from "../checkers.js";
import { PYTHON_MANIFEST, PYTHON_TEST } from "../shared/python.js";
import {
  type Detector,
  folderOf,
  foldersWith,
  inFolder,
  isWithin,
  outermost,
  type Project,
  runnerCommands,
  type Survey,
  viewOf,
} from "./project.js";
import { environmentOf } from "./python-environment.js";

const SAMPLES = 10;
const SAMPLE = /(^|\/)(_*fixtures?_*|testdata|examples?|vendor|templates?)\//;

/** Programs that are run as a module, which also makes the project's folder importable. */
const MODULES: Readonly<Record<string, string>> = { "py.test": "pytest", "django-admin": "django" };

async function projectAt(survey: Survey, folder: string, nested: readonly string[]): Promise<Project> {
  const view = viewOf(survey, folder);
  const files = view.files.filter(
    (path) => !SAMPLE.test(path) && !nested.some((other) => isWithin(inFolder(folder, path), other)),
  );
  const tests = files.filter((path) => PYTHON_TEST.test(path));
  const manifests = files.filter((path) => PYTHON_MANIFEST.test(path));
  const [settings, samples] = await Promise.all([
    view.read(...manifests),
    view.read(...tests.slice(0, SAMPLES)),
  ]);
  const { bin, python, setUp } = environmentOf(survey, folder, settings, files);
  const installed = (program: string): boolean =>
    bin ? survey.onDisk(posix.resolve(survey.root, folder, bin + program)) : survey.onPath(program);
  const launch: Project["launch"] = ([program = "", ...args]) => {
    if (program.endsWith(".py")) return [...python, posix.normalize(program), ...args];
    const name = programOf(program);
    if (/^python[\d.]*$/.test(name)) return [...python, ...args];
    if (!checkerOf(callOf([name, ...args]))) return [...python, "-m", MODULES[name] ?? name, ...args];
    return installed(name) ? [bin + name, ...args] : null;
  };
  const commands: Project["commands"] = [];
  if (installed("mypy") && (/^\[(tool\.)?mypy\]/m.test(settings) || files.includes("mypy.ini"))) {
    commands.push({
      kind: "typecheck",
      run: `${shellQuote(`${bin}mypy`)}${/^files\s*=/m.test(settings) ? "" : files.some(isInSrc) ? " src" : " ."}`,
    });
  }
  if (
    installed("ruff") &&
    (/^\[tool\.ruff\b/m.test(settings) || files.includes("ruff.toml") || files.includes(".ruff.toml"))
  ) {
    commands.push({
      kind: "lint",
      run: `${shellQuote(`${bin}ruff`)} check --no-fix --output-format=concise .`,
    });
  }
  if (tests.length > SAMPLES || /\bdef test|TestCase\b/.test(samples)) {
    for (const run of await runnerCommands({ ...view, files, installed }, "a.py"))
      commands.push({ kind: "test", run: run.replace("python", () => python.map(shellQuote).join(" ")) });
  }
  const strayPaths = [
    "*.py",
    ...new Set(
      tests
        .map(folderOf)
        .filter(Boolean)
        .map((place) => `/${literalGlob(place)}`),
    ),
  ];
  return {
    folder,
    sample: "a.py",
    needs: [],
    commands,
    launch,
    setUp,
    ...(manifests.length === 0 && { strayPaths }),
  };
}

function isInSrc(path: string): boolean {
  return path.startsWith("src/") && path.endsWith(".py");
}

/** Python projects, each in its own environment where it has one. */
export const detectPython: Detector = async (survey) => {
  if (!survey.files.some((path) => path.endsWith(".py"))) return [];
  const marked = foldersWith(survey, PYTHON_MANIFEST);
  // With settings at the root, the root's run collects the tests of every folder.
  const nested = marked.includes("") ? [] : marked;
  const own = outermost(nested);
  const projects = await Promise.all([
    projectAt(survey, "", own),
    ...own.map((folder) => projectAt(survey, folder, [])),
  ]);
  const found = projects.filter(({ folder, commands }) => folder !== "" || commands.length > 0);
  // Nothing reliable says which Python folders import which.
  return found.map((project) => ({ ...project, needs: own }));
};
