import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packagePath, stateFolder } from "../../platform/paths.js";
import type { Launch, LinesRun } from "../runner.js";
import { readSmallFile } from "./files.js";
import { joined } from "./words.js";

export const PYTHON = /\.py$/;
export const PYTHON_MANIFEST =
  /^(pyproject\.toml|setup\.(py|cfg)|(pytest|tox)\.ini|requirements(-dev|-test)?\.txt|manage\.py)$/;
export const PYTHON_TEST = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;
export const PYTHON_VARIABLES = /^(PYTHONPATH|DJANGO_(SETTINGS_MODULE|CONFIGURATION))$/;

export const PYTHON_DECLARATION = /^[ \t]*(async )?def test/gm;

/** The probe reads the watched files from the first, and writes a line to the second for all that it sees. */
const WATCHED = "watched.txt";
const SEEN = "seen.txt";

/** Empty unless the probe was there. A line of -1 says that the file was loaded in a way that it cannot follow. */
export function linesRunByPython({ reports, watched }: Launch): LinesRun {
  const log = reports && readSmallFile(join(reports, SEEN));
  if (typeof log !== "string") return new Map();
  const seen = watched.map(() => new Set<number>());
  for (const [, index, line] of log.matchAll(/^(\d+) (-?\d+)$/gm)) seen[Number(index)]?.add(Number(line));
  return new Map(watched.map((path, index) => [path, seen[index]?.has(-1) ? null : (seen[index] ?? null)]));
}

export async function notImportedByPython(launch: Launch): Promise<string[] | null> {
  const lines = linesRunByPython(launch);
  return lines.size > 0 ? launch.watched.filter((path) => lines.get(path)?.size === 0) : null;
}

export function pythonEnvironment({
  folder,
  env,
  reports,
  watched,
  changedLines,
}: Launch): NodeJS.ProcessEnv {
  const list = reports && watched.length > 0 ? join(reports, WATCHED) : undefined;
  if (list)
    writeFileSync(
      list,
      watched.map((path) => `${changedLines?.[path] ?? ""} ${path.replaceAll("\n", "")}\n`).join(""),
    );
  const isSrcLayout = existsSync(join(folder, "src")) && !existsSync(join(folder, "src/__init__.py"));
  const paths = [
    packagePath("dist/probes/python"),
    ...(env.PYTHONPATH?.split(delimiter) ?? []),
    isSrcLayout && join(folder, "src"),
  ];
  return {
    PYTHONPATH: joined(delimiter, ...new Set(paths)),
    // A .pyc that is written now could outlive a quick edit that keeps the file's size. The probe has a cache of its own.
    PYTHONDONTWRITEBYTECODE: "1",
    CREDENCE_BYTECODE: join(stateFolder("scratch"), `bytecode-${new Date().toISOString().slice(0, 7)}`),
    CREDENCE_WATCHED: list,
    // A run that is stopped at its deadline has then printed all that it did.
    PYTHONUNBUFFERED: "1",
  };
}
