import { git, runGit } from "../../platform/git.js";
import type { Ending } from "../flow/runtime.js";
import type { Plan } from "../plan.js";
import { commitTree } from "./commit.js";
import { fetchCommits, push, QUIET, repositoryFor } from "./remote.js";

export interface Delivery {
  branch: string;
  commit: string;
  /** The branches of parallel work that could not be merged with the rest. */
  apart: string[];
}

/** Undefined if they conflict, or git is older than 2.38. The date is the part's, so merging again gives the same commit. */
async function merged(repository: string, head: string, part: string): Promise<string | undefined> {
  const { exitCode, stdout } = await runGit(repository, ["merge-tree", "--write-tree", head, part]);
  if (exitCode !== 0) return undefined;
  const date = await git(repository, ["log", "-1", "--no-show-signature", "--format=%cI", part]);
  const message = "Merge parallel work that was accepted, but not checked together\n";
  return commitTree(repository, stdout.trim(), [head, part], message, {
    GIT_AUTHOR_DATE: date,
    GIT_COMMITTER_DATE: date,
  });
}

/** Puts accepted work on a branch. One is only ever created, so one that the user has taken up is never moved. */
export async function deliver(
  { plan, checkout, signal }: { plan: Plan; checkout?: string; signal?: AbortSignal },
  { status, head, unmerged = [] }: Pick<Ending, "status" | "head" | "unmerged">,
): Promise<Delivery | null> {
  const { run, base } = plan.flow;
  let [commit = head, ...parts] = unmerged;
  if (status === "failed" || commit === base) return null;
  const repository = await repositoryFor(plan, checkout);
  await fetchCommits(repository, plan, [commit, ...parts], signal);
  const branchAt = async (tip: string): Promise<string> => {
    const branch = status === "completed" ? `credence/${run}` : `credence/${run}-partial-${tip.slice(0, 7)}`;
    const ref = `refs/heads/${branch}`;
    // Whoever pauses a run and whatever drives it may both get here.
    const exists = async (): Promise<boolean> =>
      (await runGit(repository, ["show-ref", "-q", "--verify", ref])).exitCode === 0;
    await git(repository, [...QUIET, "update-ref", ref, tip, ""]).catch(async (error: unknown) => {
      if (!(await exists())) throw error;
    });
    if (plan.remote) await push(repository, plan.remote, [`${tip}:${ref}`], signal);
    return branch;
  };
  const apart: string[] = [];
  for (const part of parts) {
    const joined = await merged(repository, commit, part);
    if (joined) commit = joined;
    else apart.push(await branchAt(part));
  }
  return { branch: await branchAt(commit), commit, apart };
}

export function describeApart({ apart }: Delivery): string {
  return `accepted work that could not be merged with the rest is on ${apart.join(", ")}`;
}
