import { createHash } from "node:crypto";
import { mkdir, realpath, rename, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { findRepository, git, type Repository, runGit } from "./git.js";
import { listSubmodules } from "./git-snapshot.js";
import { stateFolder } from "./paths.js";
import { environmentIn } from "./scratch/environment.js";
import { isPlain, plainTemporaryFolder, TEMPORARY_PREFIX } from "./scratch/leftovers.js";
import { relocatePlugNPlay } from "./scratch/plug-n-play.js";
import { provision, type ScratchSettings } from "./scratch/provision.js";
import { temporaryFolder } from "./temporary.js";

export { listStaleScratch, removeStaleScratch } from "./scratch/leftovers.js";
export { environmentIn, provision, type ScratchSettings };

export interface ScratchCopy {
  root: string;
  /** To add to the environment of each command that runs in the copy. */
  env: NodeJS.ProcessEnv;
  /** A folder for build output. */
  cache: string;
  remove(): Promise<void>;
}

/** The copy is a repository of its own that borrows the original's objects, so the original records nothing. */
async function checkOut(
  repository: Repository,
  tree: string,
  root: string,
  signal?: AbortSignal,
): Promise<void> {
  const gitDir = join(root, ".git");
  await mkdir(root, { recursive: true });
  await git(root, ["init", "-q", "--template=", ...(tree.length > 40 ? ["--object-format=sha256"] : [])]);
  await writeFile(join(gitDir, "objects/info/alternates"), `${join(repository.commonDir, "objects")}\n`);
  const settings = ["core.sparseCheckout=false", "core.splitIndex=false", "core.hooksPath=/dev/null"];
  await git(
    root,
    [...settings.flatMap((s) => ["-c", s]), "read-tree", "--reset", "-u", "--no-recurse-submodules", tree],
    {
      env: { GIT_DIR: repository.gitDir, GIT_WORK_TREE: root, GIT_INDEX_FILE: join(gitDir, "index") },
      signal,
    },
  );
  const head = await runGit(repository.root, ["rev-parse", "--verify", "-q", "HEAD"]);
  if (head.exitCode === 0) await writeFile(join(gitDir, "HEAD"), head.stdout);
  for (const path of await listSubmodules(repository.root)) {
    const pinned = await runGit(repository.root, ["rev-parse", "--verify", "-q", `${tree}:${path}`]);
    if (pinned.exitCode !== 0) continue;
    await checkOut(
      await findRepository(join(repository.root, path)),
      pinned.stdout.trim(),
      join(root, path),
      signal,
    );
  }
}

/** A folder outside the project for the build output of commands that run in `root`. */
export function buildCache(root: string): string {
  return join(
    stateFolder("scratch"),
    `build-${createHash("sha256").update(root).digest("hex").slice(0, 16)}`,
  );
}

/** A disposable copy of one commit or tree, with the project's dependencies. The caller removes it. */
export async function createScratch(
  repository: Repository,
  tree: string,
  settings: ScratchSettings = {},
  signal?: AbortSignal,
): Promise<ScratchCopy> {
  const folder = temporaryFolder("copy", await realpath(stateFolder("scratch")));
  const holder = isPlain(folder.path)
    ? folder
    : temporaryFolder(`${TEMPORARY_PREFIX}copy`, await realpath(plainTemporaryFolder()));
  // Tests can depend on a hidden folder or a space in their path, so the copy's has them only if the project's has.
  const parent = dirname(repository.root);
  const root = join(
    holder.path,
    `${parent.includes("/.") ? "." : ""}tree${parent.includes(" ") ? " copy" : ""}`,
    basename(repository.root),
  );
  // Build output passes from copy to copy, to one at a time. It is taken before the checkout,
  // so that each source file is newer than it is and only the dependencies count as built.
  const cache = join(folder.path, "cache");
  const kept = `${buildCache(repository.project)}-copies`;
  await rename(kept, cache).catch(() => {});
  const remove = async (): Promise<void> => {
    await rename(cache, kept).catch(() => {});
    // What cannot be removed now is left to `credence gc`.
    for (const each of new Set([folder, holder])) await each.remove();
  };
  try {
    await checkOut(repository, tree, root, signal);
    await provision(repository.root, root, settings, signal);
    relocatePlugNPlay(repository.root, root);
    return { root, env: environmentIn(root, [repository.root, repository.project]), cache, remove };
  } catch (error) {
    await remove();
    throw error;
  }
}
