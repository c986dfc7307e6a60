import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
export const BIN = join(ROOT, "dist/credence.cjs");

export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
};

/** Paths with their content. Null deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

export function tempFolder(name = "dir") {
  return realpathSync(mkdtempSync(join(tmpdir(), `${name}-`)));
}

export function writeFiles(root: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    const target = join(root, path);
    mkdirSync(dirname(target), { recursive: true });
    if (content === null) rmSync(target, { force: true });
    else writeFileSync(target, content);
  }
}

export function git(cwd: string, ...args: string[]) {
  return execFileSync("git", args, {
    cwd,
    env: { ...process.env, ...GIT_ENV },
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

export function commitAll(root: string, message = "change") {
  git(root, "add", "-A");
  git(root, "commit", "-q", "--allow-empty", "-m", message);
  return git(root, "rev-parse", "HEAD");
}

/** A new git repository with `files` committed. */
export function createRepo(files: Files) {
  const root = tempFolder("repo");
  git(root, "init", "-q", "-b", "main");
  writeFiles(root, files);
  commitAll(root, "base");
  return root;
}

export interface CliOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Uint8Array;
}

/** Runs the built CLI as a user would. It is asynchronous, so a server in the test can answer it. */
export async function credence(args: string[], { cwd = tempFolder(), env, input }: CliOptions = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } });
  let stdout = "";
  let stderr = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    stdout += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => {
    stderr += text;
  });
  child.stdin.on("error", () => {}).end(input);
  const code = await new Promise<number | null>((done) => child.on("close", done));
  return { code, stdout, stderr, json: () => JSON.parse(stdout) };
}
