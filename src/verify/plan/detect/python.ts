import { posix } from "node:path";
import { literalGlob } from "../../../platform/globs.js";
import { PYTHON_MANIFEST, PYTHON_TEST } from "../../../runners/shared/python.js";
import {
  type Detector,
  folderOf,
  foldersWith,
  inFolder,
  isWithin,
  outermost,
  type Project,
  runnerCommand,
  type Survey,
  viewOf,
} from "./project.js";

const SAMPLES = 10;
const SAMPLE = /(^|\/)(_*fixtures?_*|testdata|examples?|vendor|templates?)\//;

/** The `bin/` of the project's virtual environment, from its folder. Empty when it has none. */
function environmentOf(survey: Survey, folder: string): string {
  const places = [folder, ""].flatMap((place) =>
    [".venv", "venv", "env"].map((name) => inFolder(place, name)),
  );
  const found = places.find(
    (place) => survey.onDisk(`${place}/pyvenv.cfg`) && survey.onDisk(`${place}/bin/python`),
  );
  return found ? `${posix.relative(`/${folder}`, `/${found}`)}/bin/` : "";
}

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
  const bin = environmentOf(survey, folder);
  const installed = (program: string): boolean =>
    bin ? survey.onDisk(inFolder(folder, bin + program)) : survey.onPath(program);
  const hasPoetry = !bin && files.includes("poetry.lock") && survey.onPath("poetry");
  const python = bin
    ? `${bin}python`
    : hasPoetry
      ? "poetry run python"
      : survey.onPath("python3")
        ? "python3"
        : "python";
  const commands: Project["commands"] = [];
  if (installed("mypy") && (/^\[(tool\.)?mypy\]/m.test(settings) || files.includes("mypy.ini"))) {
    commands.push({
      kind: "typecheck",
      run: `${bin}mypy${/^files\s*=/m.test(settings) ? "" : files.some(isInSrc) ? " src" : " ."}`,
    });
  }
  if (
    installed("ruff") &&
    (/^\[tool\.ruff\b/m.test(settings) || files.includes("ruff.toml") || files.includes(".ruff.toml"))
  ) {
    commands.push({ kind: "lint", run: `${bin}ruff check --no-fix --output-format=concise .` });
  }
  if (tests.length > SAMPLES || /\bdef test|TestCase\b/.test(samples)) {
    const run = await runnerCommand({ ...view, files, installed }, "a.py");
    if (run) commands.push({ kind: "test", run: run.replace("python", python) });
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
  return { folder, needs: [], commands, ...(manifests.length === 0 && { strayPaths }) };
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
