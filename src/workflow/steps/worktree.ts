import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git, type Repository } from "../../platform/git.js";
import { stateFolder } from "../../platform/paths.js";
import { provision } from "../../platform/scratch.js";
import type { StepContext } from "./context.js";
import { QUIET } from "./remote.js";

/** What Credence last put in a worktree or took from it. Anything else there is somebody's edit. */
export interface Checkpoint {
  commit: string;
  tree: string;
}

export interface Worktree extends Repository {
  checkpoint: Checkpoint;
}

export function lanePath(run: string, lane: string): string {
  return join(realpathSync(stateFolder("runs")), run, lane);
}

/** It stands beside the worktree, and exists only once that is made and furnished in full. */
export function stateFile(root: string): string {
  return `${root}.json`;
}

export function remember(root: string, checkpoint: Checkpoint): void {
  writeFileSync(`${stateFile(root)}.new`, JSON.stringify(checkpoint));
  renameSync(`${stateFile(root)}.new`, stateFile(root));
}

/** Undefined unless the folder is a whole worktree of a repository that still exists. */
export function readWorktree(root: string): Worktree | undefined {
  try {
    const gitDir = realpathSync(
      resolve(root, readFileSync(join(root, ".git"), "utf8").replace("gitdir:", "").trim()),
    );
    const commonDir = dirname(dirname(gitDir));
    return {
      root,
      project: commonDir,
      gitDir,
      commonDir,
      checkpoint: JSON.parse(readFileSync(stateFile(root), "utf8")),
    };
  } catch {
    return undefined;
  }
}

/** A detached worktree at `commit`, with the project's dependencies. */
export async function createWorktree(
  context: StepContext,
  repository: string,
  root: string,
  commit: string,
): Promise<Worktree> {
  const { db, plan, signal } = context;
  const sql = "INSERT INTO run_worktrees (run, host, path) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
  await db.run(sql, [plan.flow.run, hostname(), root]);
  // A folder that has lost its repository may still hold work.
  if (existsSync(stateFile(root)) && existsSync(root)) renameSync(root, `${root}.${Date.now()}`);
  rmSync(stateFile(root), { force: true });
  // Git can trip over a worktree that another git is still adding.
  for (let attempt = 1; ; attempt++) {
    try {
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
      await git(repository, [...QUIET, "worktree", "add", "-q", "-f", "-f", "--detach", root, commit], {
        signal,
      });
      break;
    } catch (error) {
      if (attempt === 5 || signal.aborted) throw error;
      await sleep(100 * attempt);
    }
  }
  await provision(
    existsSync(join(repository, ".git")) ? repository : root,
    root,
    plan.config.scratch,
    signal,
  );
  remember(root, { commit, tree: await git(root, ["rev-parse", "HEAD^{tree}"]) });
  const worktree = readWorktree(root);
  if (!worktree) throw new Error(`the worktree ${root} vanished as it was made`);
  return worktree;
}
