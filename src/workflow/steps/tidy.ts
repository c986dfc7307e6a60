import { existsSync, readdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, dirname } from "node:path";
import { snapshotTree } from "../../platform/git-snapshot.js";
import type { Queries } from "../../platform/store/database.js";
import { worktreesOf } from "../views.js";
import { lanePath, readWorktree, stateFile, type Worktree } from "./worktree.js";

/** Says whether the files of a worktree, which are `tree`, exist elsewhere or are not wanted. */
export type IsSpent = (tree: string, worktree: Worktree) => boolean;

async function remove(db: Queries, run: string, path: string, gitDir?: string): Promise<void> {
  // The state goes first, so that a removal that is cut short leaves nothing that passes for a worktree.
  rmSync(stateFile(path), { force: true });
  for (const folder of gitDir ? [gitDir, path] : [path])
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  await db.run("DELETE FROM run_worktrees WHERE run = ? AND host = ? AND path = ?", [run, hostname(), path]);
}

/** Removes this machine's spent worktrees of a run, or of some of its lanes. Gives the paths of those that stay. */
export async function tidy(
  db: Queries,
  run: string,
  isSpent: IsSpent,
  { lanes, dryRun }: { lanes?: readonly string[]; dryRun?: boolean } = {},
): Promise<string[]> {
  const folder = lanePath(run, "");
  const kept: string[] = [];
  for (const { host, path } of await worktreesOf(db, run)) {
    if (host !== hostname() || dirname(path) !== folder || (lanes && !lanes.includes(basename(path))))
      continue;
    const worktree = readWorktree(path);
    const spent = worktree
      ? isSpent(await snapshotTree(worktree), worktree)
      : !existsSync(path) || !existsSync(stateFile(path));
    if (!spent) kept.push(path);
    else if (!dryRun) await remove(db, run, path, worktree?.gitDir);
  }
  if (!lanes && existsSync(folder) && readdirSync(folder).length === 0)
    rmSync(folder, { recursive: true, force: true });
  return kept;
}
