import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packagePath, stateFolder } from "../../platform/paths.js";
import type { Launch } from "../runner.js";
import { joined } from "./words.js";

export const PYTHON = /\.py$/;
export const PYTHON_MANIFEST =
  /^(pyproject\.toml|setup\.(py|cfg)|(pytest|tox)\.ini|requirements(-dev|-test)?\.txt|manage\.py)$/;
export const PYTHON_TEST = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;
export const PYTHON_VARIABLES = /^(PYTHONPATH|DJANGO_(SETTINGS_MODULE|CONFIGURATION))$/;

export const PYTHON_DECLARATION = /^[ \t]*(async )?def test/gm;

export function pythonEnvironment({ folder, env }: Launch): NodeJS.ProcessEnv {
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
    CREDENCE_BYTECODE: join(stateFolder("scratch"), "bytecode"),
    // A run that is stopped at its deadline has then printed all that it did.
    PYTHONUNBUFFERED: "1",
  };
}
