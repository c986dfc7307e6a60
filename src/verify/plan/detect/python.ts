import { posix } from "node:path";
import { literalGlob } from "../../../platform/globs.js";
import {
  type Detector,
  filesIn,
  folderOf,
  foldersWith,
  inFolder,
  isWithin,
  type Project,
  type Survey,
} from "./project.js";

const MANIFESTS = [
  "pyproject.toml",
  "setup.py",
  "setup.cfg",
  "pytest.ini",
  "tox.ini",
  "requirements.txt",
  "manage.py",
];
const SETTINGS = [...MANIFESTS, "requirements-dev.txt", "requirements-test.txt"];
const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;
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

function unittest(python: string, files: readonly string[], tests: readonly string[]): string {
  // Discovery does not enter a folder that is not a package.
  const closed = ["tests", "test"].find(
    (name) => tests.some((path) => isWithin(path, name)) && !files.includes(`${name}/__init__.py`),
  );
  const pattern = tests.every((path) => path.endsWith("_test.py")) ? " -p '*_test.py'" : "";
  return `${python} -m unittest discover -v${closed ? ` -s ${closed}` : ""}${pattern}`;
}

async function projectAt(survey: Survey, folder: string, nested: readonly string[]): Promise<Project> {
  const files = filesIn(survey, folder);
  const tests = files.filter(
    (path) =>
      TEST_FILE.test(path) &&
      !SAMPLE.test(path) &&
      !nested.some((other) => isWithin(inFolder(folder, path), other)),
  );
  const read = (paths: readonly string[]): Promise<string> =>
    Promise.all(paths.map((path) => survey.read(inFolder(folder, path)))).then((texts) => texts.join("\n"));
  const [settings, samples] = await Promise.all([
    read(SETTINGS.filter((name) => files.includes(name))),
    read(tests.slice(0, SAMPLES)),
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
    const wantsPytest =
      /pytest/.test(settings + samples) ||
      /^(async )?def test/m.test(samples) ||
      files.includes("conftest.py");
    const isDjango = files.includes("manage.py") && !/pytest/.test(settings);
    const hasOddNames = !tests.some((path) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path));
    const usesPytest = wantsPytest || (installed("pytest") && !hasOddNames);
    const run = isDjango
      ? `${python} manage.py test -v 2`
      : usesPytest
        ? `${python} -m pytest`
        : unittest(python, files, tests);
    commands.push({ kind: "test", run });
  }
  const isStray = !MANIFESTS.some((name) => files.includes(name));
  const strayPaths = [
    "*.py",
    ...new Set(
      tests
        .map(folderOf)
        .filter(Boolean)
        .map((place) => `/${literalGlob(place)}`),
    ),
  ];
  return { folder, needs: [], commands, ...(isStray && { strayPaths }) };
}

function isInSrc(path: string): boolean {
  return path.startsWith("src/") && path.endsWith(".py");
}

/** pytest, unittest and Django, in the project's own environment where it has one. */
export const detectPython: Detector = async (survey) => {
  if (!survey.files.some((path) => path.endsWith(".py"))) return [];
  const marked = foldersWith(survey, ...MANIFESTS).filter((folder) => folder !== "");
  // With settings at the root, the root's run collects the tests of every folder.
  const nested = MANIFESTS.some((name) => survey.has(name)) ? [] : marked;
  const own = nested.filter((folder) => !nested.some((other) => other !== folder && isWithin(folder, other)));
  const projects = await Promise.all([
    projectAt(survey, "", own),
    ...own.map((folder) => projectAt(survey, folder, [])),
  ]);
  const found = projects.filter(({ folder, commands }) => folder !== "" || commands.length > 0);
  // Nothing reliable says which Python folders import which.
  return found.map((project) => ({ ...project, needs: own }));
};
