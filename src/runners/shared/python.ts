import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Launch } from "../runner.js";
import { joined } from "./words.js";

export const PYTHON = /\.py$/;
export const PYTHON_MANIFEST =
  /^(pyproject\.toml|setup\.(py|cfg)|(pytest|tox)\.ini|requirements(-dev|-test)?\.txt|manage\.py)$/;
export const PYTHON_TEST = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;
export const PYTHON_VARIABLES = /^(PYTHONPATH|DJANGO_(SETTINGS_MODULE|CONFIGURATION))$/;

export function pythonEnvironment({ folder, env }: Launch): NodeJS.ProcessEnv {
  const isSrcLayout = existsSync(join(folder, "src")) && !existsSync(join(folder, "src/__init__.py"));
  return {
    PYTHONPATH: joined(delimiter, env.PYTHONPATH, isSrcLayout && join(folder, "src")) || undefined,
    // A .pyc that is written now could outlive a quick edit that keeps the file's size.
    PYTHONDONTWRITEBYTECODE: "1",
  };
}
