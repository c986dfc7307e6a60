import { CredenceError } from "../../platform/errors.js";
import { git, runGit, splitNul } from "../../platform/git.js";
import { committing } from "./commit.js";
import type { StepFunction } from "./context.js";
import { fetchCommits, QUIET, repositoryFor } from "./remote.js";
import { type IsSpent, tidy } from "./tidy.js";
import { collect, openWorkspace } from "./workspace.js";

/** Merges the parts one after another in the lane's worktree. A conflict is committed with its markers, and named. */
export const merge: StepFunction<"merge"> = async (context, { lane, base, parts }) => {
  const { db, plan, signal } = context;
  const commits = parts.map((part) => part.commit);
  const conflicts = new Set<string>();
  let head = commits[0] ?? base;
  await fetchCommits(await repositoryFor(plan, context.checkout), plan, commits, signal);
  for (const commit of commits.slice(1)) {
    const workspace = await openWorkspace(context, { lane, base: head, commit: head });
    await git(workspace.root, [...QUIET, "reset", "-q", "--hard"]);
    const args = [
      "-c",
      "rerere.enabled=false",
      "merge",
      "-q",
      "--no-commit",
      "--no-ff",
      "--no-verify-signatures",
      commit,
    ];
    const merged = await runGit(workspace.root, [...(await committing(workspace.root)), ...args], { signal });
    const clashes = splitNul(await git(workspace.root, ["diff", "-z", "--name-only", "--diff-filter=U"]));
    if (merged.exitCode !== 0 && clashes.length === 0) {
      throw new CredenceError(
        "git-failed",
        `git could not merge in ${workspace.root}: ${merged.stderr.trim()}`,
      );
    }
    for (const path of clashes) conflicts.add(path);
    head = await collect(
      context,
      workspace,
      [head, commit],
      `Merge the parallel work of step ${context.step}\n`,
    );
    await git(workspace.root, [...QUIET, "reset", "-q"]);
  }
  // The lane takes the work over before the parts' worktrees go, so that it is always laid out somewhere.
  await openWorkspace(context, { lane, base, commit: head });
  const isMerged: IsSpent = (tree, { checkpoint }) =>
    tree === checkpoint.tree && commits.includes(checkpoint.commit);
  await tidy(db, plan.flow.run, isMerged, { lanes: parts.map((part) => part.lane) });
  return { commit: head, conflicts: [...conflicts] };
};
