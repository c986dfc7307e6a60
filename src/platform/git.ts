import { spawn } from "node:child_process";
import { closeSync, fstatSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { CredenceError } from "./errors.js";
import { type ProcessResult, runProcess } from "./process.js";

export interface Repository {
  /** The top of this working folder. */
  root: string;
  /** The repository's main working folder, the same from each of its worktrees. */
  project: string;
  gitDir: string;
  commonDir: string;
}

export interface GitOptions {
  input?: string | Uint8Array;
  /** Added to the environment. */
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Takes the output as it comes, in place of the result. */
  onStdout?: (chunk: Buffer) => void;
}

const SETTINGS = ["-c", "core.fsmonitor=false", "-c", "core.quotePath=false"];
const VARIABLES = { LC_ALL: "C", GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0" };
const TIMEOUT_MS = 10 * 60_000;

// Git sets these for its own hooks. Left in place, they would aim our commands at the caller's index.
const AIMING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|LITERAL_PATHSPECS)$/;

export function withoutGitAim(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !AIMING.test(name)));
}

/** Runs git and gives its result, whatever the exit code. It never prompts and starts no file monitor. */
export async function runGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<ProcessResult> {
  if (process.platform === "win32")
    throw new CredenceError(
      "git-unavailable",
      "Credence does not run on native Windows. Install it and your agent in WSL.",
    );
  const result = await runProcess(["git", ...SETTINGS, ...args], {
    ...options,
    cwd,
    env: { ...withoutGitAim(), ...VARIABLES, ...options.env },
    tethered: false,
    timeoutMs: TIMEOUT_MS,
    maxOutputBytes: options.onStdout ? 8192 : 256 * 1024 * 1024,
    onOutput: (chunk, stream) => stream === "stdout" && options.onStdout?.(chunk),
  });
  options.signal?.throwIfAborted();
  if (result.kind === "not-started")
    throw new CredenceError("git-unavailable", `Cannot run git: ${result.stderr}.`);
  return result;
}

/**
 * The output of a command that only reads. It goes through a file, because Node's pipes take an idle hook
 * longer to set up than git takes to answer. Throws as `git` does.
 */
export async function queryGit(cwd: string, args: readonly string[], signal?: AbortSignal): Promise<Buffer> {
  const path = join(tmpdir(), `credence-git-${process.pid}-${Math.random().toString(36).slice(2)}`);
  const file = openSync(path, "wx+", 0o600);
  try {
    unlinkSync(path);
    const env = { ...withoutGitAim(), ...VARIABLES };
    const code = await new Promise<unknown>((done) => {
      spawn("git", [...SETTINGS, ...args], {
        cwd,
        env,
        signal,
        timeout: TIMEOUT_MS,
        stdio: ["ignore", file, "ignore"],
      })
        .once("error", done)
        .once("exit", done);
    });
    const output = Buffer.allocUnsafe(fstatSync(file).size);
    if (code === 0) return output.subarray(0, readSync(file, output, 0, output.length, 0));
  } finally {
    closeSync(file);
  }
  // Asked again, for git's own words.
  const result = await runGit(cwd, args, { signal });
  if (result.exitCode === 0) return result.stdoutBytes;
  throw failure(cwd, result);
}

function failure(cwd: string, { stderr, kind }: ProcessResult): CredenceError {
  return new CredenceError("git-failed", `git failed in ${cwd}: ${stderr.trim() || kind}`);
}

/** Git's output without its last line end. Throws `git-failed` with git's own words. */
export async function git(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<string> {
  const result = await runGit(cwd, args, options);
  if (result.exitCode === 0) return result.stdout.replace(/\n$/, "");
  throw failure(cwd, result);
}

/** The entries of output that was asked for with `-z`. */
export function splitNul(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

/** The repository around `cwd`. Throws `not-a-repository` outside one. */
export async function findRepository(cwd: string): Promise<Repository> {
  const result = await runGit(cwd, [
    "rev-parse",
    "--show-toplevel",
    "--absolute-git-dir",
    "--git-common-dir",
  ]);
  const [root, gitDir, common] = result.stdout.split("\n");
  if (result.exitCode !== 0 || !root || !gitDir || !common) {
    if (/dubious ownership/.test(result.stderr)) throw new CredenceError("git-failed", result.stderr.trim());
    throw new CredenceError(
      "not-a-repository",
      `${cwd} is not in a git repository. Credence compares work with a commit: go to the project's folder, or run \`git init\` and commit first.`,
    );
  }
  const isLinked = basename(dirname(gitDir)) === "worktrees" && gitDir !== resolve(cwd, common);
  const commonDir = isLinked ? dirname(dirname(gitDir)) : gitDir;
  const main = basename(commonDir) === ".git" ? dirname(commonDir) : commonDir;
  return { root, project: isLinked ? main : root, gitDir, commonDir };
}

/** The id of the commit or tree that `ref` names. Throws `no-commits` or `unknown-base`. */
export async function resolveBase(root: string, ref = "HEAD"): Promise<string> {
  const input = `${ref.replaceAll("\n", " ")}^{}\n`;
  const found = await git(root, ["cat-file", "--batch-check"], { input });
  const id = /^([0-9a-f]{40,64}) (?:commit|tree) \d+$/.exec(found)?.[1];
  if (id) return id;
  if (ref === "HEAD") {
    throw new CredenceError(
      "no-commits",
      "This repository has no commits yet, so there is nothing to compare the work with. Commit a starting point first: git commit --allow-empty -m start",
    );
  }
  throw new CredenceError(
    "unknown-base",
    `The base "${ref}" is not a commit, branch or tag here. Check the spelling; in a shallow clone, fetch it first.`,
  );
}
