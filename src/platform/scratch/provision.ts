import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CredenceError } from "../errors.js";
import { git, splitNul, withoutGitAim } from "../git.js";
import { LITTER } from "../git-snapshot.js";
import { pathMatcher } from "../globs.js";
import { runShell } from "../process.js";
import { environmentIn } from "./environment.js";
import { mirrorNodeModules } from "./node-modules.js";

/** The `scratch` key of credence.yaml. */
export interface ScratchSettings {
  /** Ignored files that a copy needs, such as `.env`. Paths or globs. */
  copy?: readonly string[];
  /** Runs once in each new copy. */
  setup?: string;
  timeoutMs?: number;
}

/** Installed, never built from the project's sources, and so safe to share. */
const BORROWED = /(^|\/)(vendor(\/[^/]+)?|\.yarn\/(cache|unplugged))$/;
/** Made at install time and needed for imports. Build output is left out: it would bring the work into the base. */
const GENERATED =
  /(^|\/)(_?version\.py|[A-Z][a-z]+\.lock|\.pnp\.[\w.]+|install-state\.gz|[^/]+\.(egg-info|so|pyd|node))$/;

/** A class loader finds the project by its own real path, so through a link it would load the original's code. */
function holdsLoader(origin: string, path: string): boolean {
  const vendor = /^(.*\/)?vendor\b/.exec(path)?.[0];
  return !!vendor && readdirSync(join(origin, vendor)).some((name) => name.startsWith("autoload."));
}

function place(origin: string, copy: string, path: string, how: "link" | "copy"): void {
  const target = join(copy, path);
  mkdirSync(dirname(target), { recursive: true });
  if (how === "link") symlinkSync(join(origin, path), target);
  else cpSync(join(origin, path), target, { recursive: true, dereference: true, force: false });
}

/**
 * Gives a checkout (a scratch copy or a git worktree) the dependencies of `origin`, the files of the
 * `copy` list, and a run of `setup`. Resolves to what commands there need added to their environment.
 */
export async function provision(
  origin: string,
  copy: string,
  settings: ScratchSettings = {},
  signal?: AbortSignal,
): Promise<NodeJS.ProcessEnv> {
  const args = [
    "ls-files",
    "-zoi",
    "--exclude-standard",
    "--directory",
    ...LITTER.map((name) => `--exclude=${name}`),
  ];
  const ignored = splitNul(await git(origin, args, { signal })).map((path) => path.replace(/\/$/, ""));
  const isListed = settings.copy?.length ? pathMatcher(settings.copy) : () => false;
  const candidates = new Set([
    ...ignored,
    ".venv",
    "venv",
    ...(settings.copy ?? []).filter((path) => !path.includes("..")),
  ]);
  for (const path of candidates) {
    if (!existsSync(join(origin, path))) continue;
    if (isListed(path)) place(origin, copy, path, "copy");
    else if (lstatSync(join(copy, path), { throwIfNoEntry: false })) continue;
    else if (basename(path) === "node_modules") mirrorNodeModules(origin, copy, path);
    else if (BORROWED.test(path) && holdsLoader(origin, path))
      cpSync(realpathSync(join(origin, path)), join(copy, path), { recursive: true, verbatimSymlinks: true });
    else if (BORROWED.test(path) || existsSync(join(origin, path, "pyvenv.cfg")))
      place(origin, copy, path, "link");
    else if (GENERATED.test(path)) place(origin, copy, path, "copy");
  }
  const env = environmentIn(copy, [origin]);
  if (!settings.setup) return env;
  const timeoutMs = settings.timeoutMs ?? 10 * 60_000;
  const result = await runShell(settings.setup, {
    cwd: copy,
    env: { ...withoutGitAim(), CI: "true", ...env },
    timeoutMs,
    signal,
  });
  signal?.throwIfAborted();
  if (result.exitCode === 0) return env;
  const why = result.kind === "exited" ? `exited with ${result.exitCode}` : result.kind;
  const output = `${result.stdout}${result.stderr}`.trim().slice(-500);
  throw new CredenceError(
    "setup-failed",
    `The scratch setup command \`${settings.setup}\` ${why}. ${output}`.trim(),
  );
}
