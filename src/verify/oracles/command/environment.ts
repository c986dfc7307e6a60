import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { withoutGitAim } from "../../../platform/git.js";
import { packagePath } from "../../../platform/paths.js";
import { shellQuote } from "../../../platform/process.js";
import type { CommandShape } from "./describe.js";

/** These tell a runner that it is inside another run, or make it print for an agent, without the names of tests. */
const MISLEADING =
  /^(NODE_TEST_CONTEXT|VITEST\w*|JEST_WORKER_ID|PYTEST_CURRENT_TEST|FORCE_COLOR|CREDENCE_(REPORTS|NODE_OPTIONS))$/;
const HANDS_ON = /^(turbo|nx|lerna|run-[sp]|npm-run-all|concurrently|npm|pnpm|yarn|bun run)\b/;

function joined(separator: string, ...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

/** The project's own programs come first, as they do under `npm run` or in an activated environment. */
function programFolders(folder: string, root: string): string[] {
  const own = ["node_modules/.bin", ".venv/bin", "venv/bin"]
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path));
  return folder.length > root.length ? [...own, ...programFolders(dirname(folder), root)] : own;
}

/** The environment of any check. `added` comes from the copy that it runs in and from the check itself. */
export function checkEnvironment(
  shape: CommandShape,
  folder: string,
  root: string,
  added: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  const inherited = Object.entries(withoutGitAim()).filter(([name]) => !MISLEADING.test(name));
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(inherited),
    // Some builds take CI as an order to fail on warnings.
    ...(shape.kind !== "build" && { CI: "true" }),
    NO_COLOR: "1",
    RUST_BACKTRACE: "0",
    TURBO_FORCE: "true",
    NX_SKIP_NX_CACHE: "true",
    npm_config_update_notifier: "false",
    ...added,
  };
  env.PATH = joined(delimiter, ...programFolders(folder, root), env.PATH);
  if (shape.runners.includes("go")) env.GOFLAGS = joined(" ", env.GOFLAGS, "-count=1");
  if (shape.runners.includes("bun")) env.CLAUDECODE = env.AGENT = undefined;
  if (shape.leaves.some((words) => /^(py|unittest)/.test(words))) {
    const isSrcLayout = existsSync(join(folder, "src")) && !existsSync(join(folder, "src/__init__.py"));
    env.PYTHONPATH = joined(delimiter, env.PYTHONPATH, isSrcLayout && join(folder, "src")) || undefined;
    // A .pyc that is written now could outlive a quick edit that keeps the file's size.
    env.PYTHONDONTWRITEBYTECODE = "1";
  }
  return env;
}

/** Node wants a destination for each reporter, so what can be added depends on what the command has. */
function nodeReporterFlags(calls: readonly string[]): string | undefined {
  const ours = `--test-reporter=${JSON.stringify(packagePath("dist/probes/node/test-reporter.mjs"))} --test-reporter-destination=stderr`;
  const needs = calls.map((words) => {
    if (words.includes("--test-reporter-destination")) return ours;
    return `${ours}${words.includes("--test-reporter") ? "" : " --test-reporter=spec"} --test-reporter-destination=stdout`;
  });
  return new Set(needs).size === 1 ? needs[0] : undefined;
}

/** What makes the command's test runners write their reports into `reports`. */
export function probeEnvironment(
  { runners, leaves, kind }: CommandShape,
  env: NodeJS.ProcessEnv,
  reports: string,
): NodeJS.ProcessEnv {
  const probes: NodeJS.ProcessEnv = {};
  const isNode = runners.some((name) => ["node", "jest", "vitest", "mocha"].includes(name));
  if (isNode || (kind === "test" && leaves.some((words) => HANDS_ON.test(words)))) {
    const isOpaque =
      leaves.some((words) => HANDS_ON.test(words)) || env.NODE_OPTIONS?.includes("--test-reporter");
    const reporter = isOpaque
      ? undefined
      : nodeReporterFlags(leaves.filter((words) => / --test( |$)/.test(words)));
    probes.CREDENCE_REPORTS = reports;
    // Otherwise Turborepo keeps these variables from its tasks.
    probes.TURBO_ENV_MODE = "loose";
    probes.CREDENCE_NODE_OPTIONS = joined(
      " ",
      `--require=${JSON.stringify(packagePath("dist/probes/node/preload.cjs"))}`,
      reporter,
    );
    probes.NODE_OPTIONS = joined(" ", env.NODE_OPTIONS, probes.CREDENCE_NODE_OPTIONS);
  }
  const pytests = leaves.filter((words) => /^py\.?test/.test(words));
  if (pytests.length === 1 && !pytests[0]?.includes("no:junitxml")) {
    // The older family is the one that names each test's file.
    probes.PYTEST_ADDOPTS = joined(
      " ",
      env.PYTEST_ADDOPTS,
      `--junitxml=${shellQuote(join(reports, "pytest.xml"))} -o junit_family=xunit1`,
    );
  }
  return probes;
}
