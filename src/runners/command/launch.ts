import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { withoutGitAim } from "../../platform/git.js";
import { shellQuote } from "../../platform/process.js";
import { untrustedEnvironment } from "../../platform/untrusted-environment.js";
import { RUNNERS, runnersFor } from "../index.js";
import type { Launch } from "../runner.js";
import { firstIn } from "../shared/files.js";
import { pythonEnvironment } from "../shared/python.js";
import { joined } from "../shared/words.js";
import type { CommandShape } from "./describe.js";

/** These tell a runner that it is inside another run. */
const MISLEADING =
  /^(NODE_TEST_CONTEXT|VITEST\w*|JEST_WORKER_ID|PYTEST_CURRENT_TEST|FORCE_COLOR|CREDENCE_(REPORTS|NODE_OPTIONS))$/;

/** The project's own programs come first, as they do under `npm run` or in an activated environment. */
function programFolders(folder: string, root: string): string[] {
  const own = ["node_modules/.bin", ".venv/bin", "venv/bin"]
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path));
  return folder.length > root.length ? [...own, ...programFolders(dirname(folder), root)] : own;
}

/** The line and the whole environment with which a command runs. `asked.env` holds what the caller adds. */
export function prepareLaunch(
  shape: CommandShape,
  asked: Omit<Launch, "calls" | "isDirect">,
  place: { root: string; isCopy?: boolean; untrusted?: boolean },
): Launch {
  const inherited = Object.entries(place.untrusted ? untrustedEnvironment() : withoutGitAim()).filter(
    ([name]) => !MISLEADING.test(name),
  );
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(inherited),
    // Some builds take CI as an order to fail on warnings.
    ...(shape.kind !== "build" && { CI: "true" }),
    NO_COLOR: "1",
    TURBO_FORCE: "true",
    // Otherwise Turborepo keeps the probes' variables from its tasks.
    ...(shape.kind === "test" && { TURBO_ENV_MODE: "loose" }),
    NX_SKIP_NX_CACHE: "true",
    npm_config_update_notifier: "false",
  };
  for (const runner of place.isCopy ? RUNNERS : []) Object.assign(env, runner.inCopy?.(asked.cache));
  Object.assign(env, asked.env);
  env.PATH = joined(delimiter, ...programFolders(asked.folder, place.root), env.PATH);
  const launch = {
    ...asked,
    calls: shape.leaves,
    isDirect: shape.direct !== null && (asked.line !== shape.line || asked.line === shape.direct),
    env,
  };
  if (shape.runners.length === 0 && shape.leaves.some((call) => call.startsWith("python")))
    Object.assign(env, pythonEnvironment(launch));
  const hidden = shape.handsOn && shape.kind === "test" ? runnersFor("a.js") : [];
  for (const runner of new Set([...shape.runners, ...hidden])) {
    // Behind a program that hands the job on, nothing says which calls there are.
    const prepared = runner.prepare?.(
      shape.handsOn && hidden.includes(runner) ? { ...launch, calls: [] } : launch,
    );
    launch.line = prepared?.line ?? launch.line;
    Object.assign(env, prepared?.env);
  }
  // Under Plug'n'Play only Yarn can find the project's programs and packages.
  const isPnp =
    firstIn(asked.folder, [".pnp.cjs", join(place.root, ".pnp.cjs")]) &&
    runnersFor("a.js").some((runner) => shape.runners.includes(runner));
  if (isPnp && !launch.line.startsWith("yarn ")) launch.line = `yarn exec ${shellQuote(launch.line)}`;
  return launch;
}
