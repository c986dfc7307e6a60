import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git } from "../../platform/git.js";
import { snapshotTree } from "../../platform/git-snapshot.js";
import { environmentIn } from "../../platform/scratch.js";
import type { Place } from "../flow/runtime.js";
import { commitTree } from "./commit.js";
import type { StepContext } from "./context.js";
import { fetchCommits, publish, QUIET, repositoryFor } from "./remote.js";
import {
  type Checkpoint,
  createWorktree,
  lanePath,
  readWorktree,
  remember,
  type Worktree,
} from "./worktree.js";

/** A worktree with one piece of work laid out in it. */
export interface Workspace extends Worktree {
  /** The tree of the work's base. */
  baseTree: string;
  /** To add to the environment of whatever runs there. */
  env: Record<string, string>;
}

export function asideRefs(run: string): string {
  return `refs/credence/aside/${run}`;
}

/** Replaces the files of the tree `from`, which is the worktree's snapshot, with those of `to`. Ignored files stay. */
async function replaceFiles(root: string, from: string, to: string): Promise<void> {
  await git(root, [...QUIET, "read-tree", "--reset", from]);
  await git(root, [...QUIET, "read-tree", "--reset", "-u", "--no-recurse-submodules", to]);
}

/** Removes what checks have left behind, so that it does not pass for part of the next attempt. */
export async function restore(workspace: Workspace): Promise<void> {
  const present = await snapshotTree(workspace);
  if (present !== workspace.checkpoint.tree)
    await replaceFiles(workspace.root, present, workspace.checkpoint.tree);
}

async function setAside(context: StepContext, root: string, tree: string, base: string): Promise<void> {
  const commit = await commitTree(root, tree, [base], "Unfinished work\n");
  const ref = `${asideRefs(context.plan.flow.run)}/${commit.slice(0, 12)}`;
  await git(root, [...QUIET, "update-ref", ref, commit]);
  await context.announce({ kind: "note", role: null, text: `set unfinished edits aside as ${ref}` });
}

/**
 * The lane's worktree on this machine, with HEAD at the place's base and its commit's files as uncommitted
 * work. Edits that are in the way, such as those of a turn that was killed, are first saved under a ref.
 */
export async function openWorkspace(
  context: StepContext,
  { lane, base, commit }: Place,
  keepEdits = false,
): Promise<Workspace> {
  const { plan, signal } = context;
  const repository = await repositoryFor(plan, context.checkout);
  await fetchCommits(repository, plan, [base, commit], signal);
  const root = lanePath(plan.flow.run, lane);
  const existing = readWorktree(root);
  const worktree = existing ?? (await createWorktree(context, repository, root, commit));
  // Only one step uses a lane at a time, so a lock here was left by a git that was killed.
  for (const lock of ["index.lock", "HEAD.lock"]) rmSync(join(worktree.gitDir, lock), { force: true });
  const [tree = "", baseTree = ""] = (
    await git(root, ["rev-parse", `${commit}^{tree}`, `${base}^{tree}`])
  ).split("\n");
  const standsAsItIs = !existing || (keepEdits && worktree.checkpoint.commit === commit);
  const present = standsAsItIs ? tree : await snapshotTree(worktree, signal);
  if (present !== tree && present !== worktree.checkpoint.tree) await setAside(context, root, present, base);
  const headMoves = readFileSync(join(worktree.gitDir, "HEAD"), "utf8").trim() !== base;
  if (present !== tree) await replaceFiles(root, present, tree);
  else if (headMoves) await git(root, [...QUIET, "read-tree", "--reset", tree]);
  if (headMoves) await git(root, [...QUIET, "update-ref", "--no-deref", "HEAD", base]);
  remember(root, { commit, tree });
  return {
    ...worktree,
    checkpoint: { commit, tree },
    baseTree,
    env: environmentIn(root, [repository]) as Record<string, string>,
  };
}

/** Commits the worktree as it stands, in one commit on `parents`, whatever the agent committed itself. */
export async function commitWorkspace(
  context: StepContext,
  workspace: Workspace,
  parents: readonly [string, ...string[]],
  message: string,
): Promise<Checkpoint> {
  const tree = await snapshotTree(workspace, context.signal);
  if (tree === workspace.checkpoint.tree && parents.length === 1) return workspace.checkpoint;
  const isUndone = tree === workspace.baseTree && parents.length === 1;
  const commit = isUndone ? parents[0] : await commitTree(workspace.root, tree, parents, message);
  await publish(workspace.root, context.plan, commit, context.signal);
  return { commit, tree };
}

/** As `commitWorkspace`, for work that a step made itself, and that a later step may therefore replace. */
export async function collect(...args: Parameters<typeof commitWorkspace>): Promise<string> {
  const checkpoint = await commitWorkspace(...args);
  remember(args[1].root, checkpoint);
  return checkpoint.commit;
}
