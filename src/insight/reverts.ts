import { existsSync } from "node:fs";
import { runGit, splitNul } from "../platform/git.js";

export interface Commit {
  hash: string;
  tree: string;
  parent: string | null;
  author: string;
  at: number;
  message: string;
}

export interface Revert {
  by: Commit;
  of: Commit;
  /** False when it reverts a revert, and so brings the work back. */
  undone: boolean;
}

/** What is needed to recognise accepted work among commits. */
export interface AcceptedTree {
  id: string;
  tree: string;
  base: string;
  files: readonly string[];
}

const MAX_COMMITS = 5000;

async function gitOutput(cwd: string, args: string[]): Promise<string> {
  // A team's journal names projects that are not on this machine.
  if (!existsSync(cwd)) return "";
  const result = await runGit(cwd, args);
  return result.exitCode === 0 ? result.stdout : "";
}

/** The latest commits of all local branches, parents first. */
async function readCommits(project: string): Promise<Commit[]> {
  const format = "--format=%H%x1f%T%x1f%P%x1f%an%x1f%ct%x1f%B";
  const order = ["--topo-order", "--reverse", `-n${MAX_COMMITS}`];
  const log = await gitOutput(project, [
    "log",
    "-z",
    "--no-show-signature",
    format,
    ...order,
    "--branches",
    "HEAD",
    "--",
  ]);
  return splitNul(log).map((record) => {
    const [hash = "", tree = "", parents = "", author = "", seconds, message = ""] = record.split("\x1f");
    return {
      hash,
      tree,
      parent: parents.split(" ")[0] || null,
      author,
      at: Number(seconds) * 1000,
      message,
    };
  });
}

/** Commits that name the one they revert, as `git revert` does, or that put back the tree from before their parent. */
function findReverts(commits: readonly Commit[]): Revert[] {
  const byHash = new Map(commits.map((commit) => [commit.hash, commit]));
  const reverts = new Map<string, Revert[]>();
  for (const commit of commits) {
    const named = [...commit.message.matchAll(/^This reverts commit ([0-9a-f]{7,64})/gm)].flatMap(
      ([, hash = ""]) => byHash.get(hash) ?? commits.find((other) => other.hash.startsWith(hash)) ?? [],
    );
    const parent = byHash.get(commit.parent ?? "");
    const restores =
      parent && parent.tree !== commit.tree && byHash.get(parent.parent ?? "")?.tree === commit.tree;
    const targets = named.length === 0 && restores ? [parent] : named;
    const found = targets.flatMap(
      (target) =>
        reverts.get(target.hash)?.map(({ of, undone }) => ({ by: commit, of, undone: !undone })) ?? [
          { by: commit, of: target, undone: true },
        ],
    );
    if (found.length > 0) reverts.set(commit.hash, found);
  }
  return [...reverts.values()].flat();
}

/** The work with the commit's very tree, or else the last that was judged on its parent and holds all its files. */
async function workOf(
  project: string,
  commit: Commit,
  accepted: readonly AcceptedTree[],
): Promise<string | undefined> {
  const exact = accepted.findLast((work) => work.tree === commit.tree);
  const siblings = accepted.filter((work) => work.base === commit.parent);
  if (exact || siblings.length === 0) return exact?.id;
  const listing = await gitOutput(project, [
    "diff-tree",
    "-r",
    "-z",
    "-M",
    "--name-only",
    `${commit.parent}`,
    commit.hash,
  ]);
  const files = splitNul(listing);
  return siblings.findLast((work) => files.length > 0 && files.every((file) => work.files.includes(file)))
    ?.id;
}

/** The reverts in a project's history that concern accepted work, each with that work's id. */
export async function revertsOfWork(
  project: string,
  accepted: readonly AcceptedTree[],
): Promise<(Revert & { decision: string })[]> {
  const found = [];
  for (const revert of findReverts(await readCommits(project))) {
    const decision = await workOf(project, revert.of, accepted);
    if (decision) found.push({ ...revert, decision });
  }
  return found;
}
