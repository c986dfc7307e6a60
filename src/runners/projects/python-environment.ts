// Environments that a tool keeps outside the project are found by that tool's own rule for naming them.
// Asking the tool would take up to a second, and could load the plugins that the repository names.
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, posix, resolve } from "node:path";
import { readSmallFile } from "../shared/files.js";
import type { Survey } from "./project.js";

export interface PythonEnvironment {
  /** Its `bin/`, from the project's folder. Empty when none was found. */
  bin: string;
  python: string[];
  setUp: string;
}

interface Tool {
  /** The file that shows that the project uses it. */
  file: string;
  setUp: string;
  /** Where it keeps the environment of the project in `folder`. */
  places?(folder: string, name: string): string[];
}

function hashOf(path: string): string {
  return createHash("sha256").update(path).digest("base64url").slice(0, 8);
}

function startingWith(folder: string, start: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.startsWith(start));
    return names
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function userFolder(kind: "cache" | "data", tool: string): string {
  const { XDG_CACHE_HOME = join(homedir(), ".cache"), XDG_DATA_HOME = join(homedir(), ".local/share") } =
    process.env;
  if (process.platform !== "darwin") return join(kind === "cache" ? XDG_CACHE_HOME : XDG_DATA_HOME, tool);
  return join(homedir(), "Library", kind === "cache" ? "Caches" : "Application Support", tool);
}

function condaPlaces(file: string): Tool["places"] {
  return (folder) => {
    const name = /^name: *["']?([\w.-]+)/m.exec(readSmallFile(join(folder, file)) ?? "")?.[1];
    const known = readSmallFile(join(homedir(), ".conda/environments.txt"))?.split(/\r?\n/) ?? [];
    return known.filter((path) => basename(path) === name);
  };
}

const TOOLS: readonly Tool[] = [
  { file: "uv.lock", setUp: "uv sync", places: () => [process.env.UV_PROJECT_ENVIRONMENT ?? ".venv"] },
  {
    file: "poetry.lock",
    setUp: "poetry install",
    places(folder, name) {
      const { POETRY_CACHE_DIR: cache = userFolder("cache", "pypoetry") } = process.env;
      const { POETRY_VIRTUALENVS_PATH: home = join(cache, "virtualenvs") } = process.env;
      return startingWith(home, `${name.slice(0, 42)}-${hashOf(folder)}-py`);
    },
  },
  { file: "pdm.lock", setUp: "pdm install" },
  {
    file: "Pipfile",
    setUp: "pipenv install --dev",
    places(folder) {
      const { WORKON_HOME: home = join(homedir(), ".local/share/virtualenvs") } = process.env;
      return startingWith(home, "").filter((path) => path.includes(`-${hashOf(join(folder, "Pipfile"))}`));
    },
  },
  { file: "pixi.lock", setUp: "pixi install", places: () => [".pixi/envs/test", ".pixi/envs/default"] },
  ...["environment.yml", "environment.yaml"].map((file) => ({
    file,
    setUp: "conda env create",
    places: condaPlaces(file),
  })),
];

/** Hatch leaves no file of its own, so it is always looked for. */
function hatchPlaces(folder: string, name: string): string[] {
  const { HATCH_DATA_DIR: data = userFolder("data", "hatch") } = process.env;
  const home = join(data, "env/virtual", name, hashOf(folder));
  return [...startingWith(home, "hatch-test"), ...startingWith(home, "test"), join(home, name)];
}

function plainSetUp(settings: string, files: readonly string[]): string {
  if (/^\[tool\.hatch\.envs\b/m.test(settings) || files.includes("hatch.toml")) return "hatch env create";
  const lists = files.filter((path) =>
    /^(requirements[-_/](dev|tests?)|(dev|tests?)[-_/]requirements|requirements)\.txt$/.test(path),
  );
  const extra = /^(tests?|testing|dev) *= *(\[|$)/m.exec(settings)?.[1];
  const wanted = [
    ...(files.some((path) => /^(pyproject\.toml|setup\.py)$/.test(path))
      ? [extra ? `-e '.[${extra}]'` : "-e ."]
      : []),
    ...lists.map((path) => `-r ${path}`),
    "pytest",
  ];
  return `python3 -m venv .venv && .venv/bin/pip install ${wanted.join(" ")}`;
}

/** `settings` is the text of the project's manifests, and `files` are its own. Nothing is run or installed. */
export function environmentOf(
  survey: Survey,
  folder: string,
  settings: string,
  files: readonly string[],
): PythonEnvironment {
  const here = resolve(survey.root, folder);
  const written = /^\[(?:project|tool\.poetry)\]\r?\n(?:(?!\[).*\r?\n)*?name *= *["']([^"']+)/m.exec(
    settings,
  )?.[1];
  const name = (written ?? basename(here)).toLowerCase().replace(/[-_.]+/g, "-");
  const tool = TOOLS.find(({ file }) => files.includes(file) || survey.has(file));
  const setUp = tool?.setUp ?? plainSetUp(settings, files);
  const inTree = [".", posix.relative(here, survey.root)].flatMap((place) =>
    [".venv", "venv", "env"].map((each) => posix.join(place, each)),
  );
  const found = [...inTree, ...(tool?.places?.(here, name) ?? []), ...hatchPlaces(here, name)].find((place) =>
    survey.onDisk(resolve(here, place, "bin/python")),
  );
  if (found) return { bin: `${found}/bin/`, python: [`${found}/bin/python`], setUp };
  if (tool?.file === "poetry.lock" && survey.onPath("poetry"))
    return { bin: "", python: ["poetry", "run", "python"], setUp };
  return { bin: "", python: [survey.onPath("python3") ? "python3" : "python"], setUp };
}
