import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packagePath, stateFolder } from "../../platform/paths.js";
import type { Launch } from "../runner.js";
import { readSmallFile } from "./files.js";
import { joined } from "./words.js";

export const PYTHON = /\.py$/;
export const PYTHON_MANIFEST =
  /^(pyproject\.toml|setup\.(py|cfg)|(pytest|tox)\.ini|requirements(-dev|-test)?\.txt|manage\.py)$/;
export const PYTHON_TEST = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;
export const PYTHON_VARIABLES = /^(PYTHONPATH|DJANGO_(SETTINGS_MODULE|CONFIGURATION))$/;

export const PYTHON_DECLARATION = /^[ \t]*(async )?def test/gm;

const LOADED = "loaded.txt";
const MAX_WATCHED = 200;

/** The probe lists each watched file that any process loads. */
export async function notImportedByPython({ reports, watched }: Launch): Promise<string[] | null> {
  const loaded = reports && readSmallFile(join(reports, LOADED))?.split("\n");
  return loaded ? watched.slice(0, MAX_WATCHED).filter((path) => !loaded.includes(path)) : null;
}

export function pythonEnvironment({ folder, env, reports, watched }: Launch): NodeJS.ProcessEnv {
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
    CREDENCE_LOADED: reports && watched.length > 0 ? join(reports, LOADED) : undefined,
    CREDENCE_WATCHED: watched.slice(0, MAX_WATCHED).join(delimiter),
    // A run that is stopped at its deadline has then printed all that it did.
    PYTHONUNBUFFERED: "1",
  };
}
