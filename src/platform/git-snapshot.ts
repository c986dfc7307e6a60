import { copyFileSync, existsSync, lstatSync, type Stats, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "./errors.js";
import { findRepository, git, queryGit, type Repository, runGit, splitNul } from "./git.js";
import { temporaryFolder } from "./temporary.js";

const MAX_UNTRACKED_BYTES = 100 * 1024 * 1024;
const MAX_STAMPED = 200;
/** Of the coarsest file systems. */
const CLOCK_STEP_MS = 2000;

/** What installers and test runners leave behind. Untracked, it is no part of the work, even if not ignored. */
export const LITTER: readonly string[] = [
  "node_modules",
  "__pycache__/",
  "*.pyc",
  "*.egg-info/",
  "*.tsbuildinfo",
  ".venv",
  ".tox/",
  ".pytest_cache/",
  ".mypy_cache/",
  ".ruff_cache/",
  ".hypothesis/",
  ".coverage",
  ".nyc_output/",
  ".turbo/",
  ".gradle/",
  ".DS_Store",
  "Cargo.lock",
  "/junit.xml",
  ...["lcov*", "coverage-*.json", "clover.xml", "tmp/"].map((name) => `**/coverage/${name}`),
  ...["bin/", "lib/", "lib64", "pyvenv.cfg"].map((name) => `**/venv/${name}`),
  ...["debug/", "tmp/", "CACHEDIR.TAG", ".rust*.json"].map((name) => `**/target/${name}`),
  ...["*classes/", "*-reports/", "maven-*/", "generated-*/"].map((name) => `**/target/${name}`),
  ...["classes/", "test-results/", "reports/", "tmp/"].map((name) => `**/build/${name}`),
];

/** File names are bytes. Latin-1 carries them through a string unchanged, even when they are not UTF-8. */
function bytesOf(paths: readonly string[]): Buffer {
  return Buffer.from(paths.join("\0"), "latin1");
}

function statOf(root: string, path: string): Stats | undefined {
  try {
    return lstatSync(Buffer.concat([Buffer.from(`${root}/`), bytesOf([path])]), { throwIfNoEntry: false });
  } catch (error) {
    // A file now stands where one of its folders was.
    if (codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Paths of the checked-out submodules, at the top level only. */
export async function listSubmodules(root: string): Promise<string[]> {
  if (!existsSync(join(root, ".gitmodules"))) return [];
  const { stdout } = await runGit(root, ["config", "-z", "-f", ".gitmodules", "--get-regexp", "\\.path$"]);
  const paths = stdout.split("\0").map((entry) => entry.split("\n")[1] ?? "");
  return paths.filter((path) => path && !path.includes("..") && existsSync(join(root, path, ".git")));
}

/** The files that the index does not vouch for. `hidden` ones are marked so that git does not look at them. */
async function unindexed(root: string, signal?: AbortSignal): Promise<{ stale: string[]; hidden: string[] }> {
  const excludes = LITTER.map((name) => `--exclude=${name}`);
  const [dirty, listed] = await Promise.all([
    queryGit(root, ["diff-files", "--name-only", "-z", "--ignore-submodules=dirty"], signal),
    queryGit(root, ["ls-files", "-zvco", "--exclude-standard", ...excludes], signal),
  ]);
  const stale = splitNul(dirty.toString("latin1"));
  const hidden: string[] = [];
  for (const [, tag, path = ""] of `\0${listed.toString("latin1")}`.matchAll(/\0([?hsS]) ([^\0]+)/g)) {
    const size = statOf(root, path)?.size;
    if (tag !== "?") {
      // Absent and marked `S` is a sparse checkout, and no deletion.
      if (tag === "h" || size !== undefined) hidden.push(path);
    } else if (!path.endsWith("/") && size !== undefined && size <= MAX_UNTRACKED_BYTES) stale.push(path);
  }
  return { stale, hidden };
}

async function writeTree(
  { root, gitDir }: Repository,
  { stale, hidden }: { stale: string[]; hidden: string[] },
  signal?: AbortSignal,
): Promise<string> {
  const folder = temporaryFolder("credence-index");
  const env = { GIT_INDEX_FILE: join(folder.path, "index") };
  const settings = ["core.splitIndex=false", "core.safecrlf=false", "core.hooksPath=/dev/null"].flatMap(
    (s) => ["-c", s],
  );
  const run = (args: string[], input?: Buffer): Promise<string> =>
    git(root, [...settings, ...args], { env, input, signal });
  try {
    const index = statSync(join(gitDir, "index"), { throwIfNoEntry: false });
    if (index) {
      copyFileSync(join(gitDir, "index"), env.GIT_INDEX_FILE);
      // Git rereads files that are as new as the index, so the copy must not look newer than it is.
      utimesSync(env.GIT_INDEX_FILE, index.atime, Math.floor(index.mtimeMs / 1000));
    }
    for (const flag of hidden.length > 0 ? ["--no-assume-unchanged", "--no-skip-worktree"] : []) {
      await run(["update-index", flag, "-z", "--stdin"], bytesOf(hidden));
    }
    if (stale.length + hidden.length > 0) {
      await run(
        ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
        bytesOf([...stale, ...hidden]),
      );
    }
    for (const path of await listSubmodules(root)) {
      const inner = await findRepository(join(root, path));
      const tree = await snapshotTree(inner, signal);
      const { stdout: committed } = await runGit(inner.root, ["rev-parse", "HEAD^{tree}"]);
      if (tree !== committed.trim())
        await run(["update-index", "--add", "--cacheinfo", "160000", tree, path]);
    }
    return await run(["write-tree"]);
  } finally {
    await folder.remove();
  }
}

/**
 * The id of a git tree that holds the working folder as it stands, untracked files included.
 * It adds objects to the repository, and touches neither the index, the stash nor any file.
 * A submodule with uncommitted edits is recorded by the id of its own snapshot.
 */
export async function snapshotTree(repository: Repository, signal?: AbortSignal): Promise<string> {
  return writeTree(repository, await unindexed(repository.root, signal), signal);
}

export interface Snapshot {
  tree: string;
  /** The times and sizes of the index and of each file that it does not vouch for. Null if they prove nothing. */
  stamp: string | null;
}

/** As `snapshotTree`, but it writes nothing while the files are as they were for `last`. */
export async function snapshotSince(repository: Repository, last: Snapshot | undefined): Promise<Snapshot> {
  const { root, gitDir } = repository;
  const now = Date.now();
  const index = statSync(join(gitDir, "index"), { throwIfNoEntry: false });
  const files = await unindexed(root);
  const paths = [...files.stale, ...files.hidden];
  const stats = [index, ...paths.slice(0, MAX_STAMPED).map((path) => statOf(root, path))];
  // A file that has only just changed could change again and keep its time.
  const isTelling =
    paths.length <= MAX_STAMPED &&
    stats.every((stat) => !stat || stat.ctimeMs < now - CLOCK_STEP_MS) &&
    !existsSync(join(root, ".gitmodules"));
  const facts = stats.map((stat) => stat && [stat.ino, stat.size, stat.ctimeMs]);
  // Git prunes a snapshot after some weeks, so none is reused for longer than a day.
  const stamp = isTelling ? JSON.stringify([Math.floor(now / 86_400_000), paths, facts]) : null;
  return stamp !== null && stamp === last?.stamp ? last : { tree: await writeTree(repository, files), stamp };
}
