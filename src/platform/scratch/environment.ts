import { delimiter } from "node:path";
import { packagePath } from "../paths.js";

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
