import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packagePath } from "../paths.js";
import { runProcess } from "../process.js";

/** These keep an environment for each path of a project, so that a copy would get an empty one. They do use an active one. */
const ENVIRONMENT_OF = { "poetry.lock": ["poetry", "env", "info", "--path"], Pipfile: ["pipenv", "--venv"] };

/** What makes commands in a copy of `folder` use the virtual environment that they use there. */
export async function borrowedEnvironment(folder: string): Promise<Record<string, string>> {
  const argv = Object.entries(ENVIRONMENT_OF).find(([file]) => existsSync(join(folder, file)))?.[1];
  const path = argv && (await runProcess(argv, { cwd: folder, timeoutMs: 20_000 })).stdout.trim();
  return path && existsSync(join(path, "pyvenv.cfg")) ? { VIRTUAL_ENV: path, PIPENV_VERBOSITY: "-1" } : {};
}

/**
 * What to add to the environment of a command in `copy`, so that imports resolve there and not in
 * `origins`. Python's editable installs are redirected by `probes/python/sitecustomize.py`.
 */
export function environmentIn(copy: string, origins: readonly string[]): NodeJS.ProcessEnv {
  const others = [...new Set(origins)].filter((origin) => origin !== copy);
  if (others.length === 0) return {};
  return {
    PYTHONPATH: [packagePath("dist/probes/python"), process.env.PYTHONPATH].filter(Boolean).join(delimiter),
    CREDENCE_COPY: copy,
    CREDENCE_COPY_OF: others.join(delimiter),
    // A cached .pyc is trusted while the source keeps its size and second, which a quick edit can.
    PYTHONDONTWRITEBYTECODE: "1",
    // These would reinstall into the dependencies that the copy only borrows.
    UV_NO_SYNC: "1",
    npm_config_verify_deps_before_run: "false",
    pnpm_config_verify_deps_before_run: "false",
  };
}
