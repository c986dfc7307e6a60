import { lstatSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CredenceError } from "../../platform/errors.js";
import { git, runGit } from "../../platform/git.js";
import { temporaryFolder } from "../../platform/temporary.js";
import type { HeadMark, Turn } from "./conversation.js";
import { headTree, readReflog } from "./turn.js";

const MAX_MOVES = 2000;
const BRINGS_WORK = /^(?:pull|merge|checkout|rebase)\b/;
const MAKES_COMMIT = /^(?:commit|cherry-pick|revert|am)\b/;

/** A file as `<mode> <id>`. One that is absent has the mode 000000. */
type Entry = string;
const isAbsent = (entry: Entry): boolean => entry.startsWith("000000");

/** By path, whose bytes Latin-1 carries unchanged. */
async function changedEntries(
  root: string,
  from: string,
  to: string,
): Promise<Map<string, [before: Entry, after: Entry]>> {
  const { stdoutBytes, exitCode, stderr } = await runGit(root, [
    "diff-tree",
    "-r",
    "-z",
    "--no-abbrev",
    "--no-renames",
    from,
    to,
  ]);
  if (exitCode !== 0) throw new CredenceError("git-failed", `git failed in ${root}: ${stderr.trim()}`);
  const rows = stdoutBytes.toString("latin1").matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g);
  return new Map(
    [...rows].map(([, oldMode, newMode, oldId, newId, path = ""]) => [
      path,
      [`${oldMode} ${oldId}`, `${newMode} ${newId}`],
    ]),
  );
}

/** A file that both sides changed. Where they touched the same lines, the lines are no longer the agent's. */
async function mergeEntry(
  root: string,
  folder: string,
  [base, from, to]: [Entry, Entry, Entry],
): Promise<Entry> {
  if (isAbsent(from) || isAbsent(to)) return to;
  if (isAbsent(base)) return base;
  const files = ["base", "from", "to"].map((name) => join(folder, name));
  for (const [index, entry] of [base, from, to].entries()) {
    if (!entry.startsWith("100")) return to;
    await writeFile(
      files[index] ?? "",
      (await runGit(root, ["cat-file", "blob", entry.slice(7)])).stdoutBytes,
    );
  }
  const merged = await runGit(root, ["merge-file", "--stdout", "--theirs", ...files]);
  if (merged.exitCode !== 0) return to;
  return `${to.slice(0, 6)} ${await git(root, ["hash-object", "-w", "--stdin"], { input: merged.stdoutBytes })}`;
}

/** The tree `base` with other entries, which are worked out in a temporary folder. */
async function editedTree(
  root: string,
  base: string,
  entriesIn: (folder: string) => Promise<[path: string, Entry][]>,
): Promise<string> {
  const { path: folder, remove } = temporaryFolder("credence-base");
  const inIndex = (args: string[], input?: Buffer): Promise<string> =>
    git(root, ["-c", "core.splitIndex=false", "-c", "core.hooksPath=/dev/null", ...args], {
      env: { GIT_INDEX_FILE: join(folder, "index") },
      input,
    });
  try {
    const rows = (await entriesIn(folder)).map(([path, entry]) => `${entry}\t${path}\0`);
    await inIndex(["read-tree", base]);
    await inIndex(["update-index", "--replace", "-z", "--index-info"], Buffer.from(rows.join(""), "latin1"));
    return await inIndex(["write-tree"]);
  } finally {
    await remove();
  }
}

/** The tree `base` with someone else's change, from `from` to `to`, applied to it. */
export async function withChanges(root: string, base: string, from: string, to: string): Promise<string> {
  const [theirs, ours] = await Promise.all([
    changedEntries(root, from, to),
    changedEntries(root, from, base),
  ]);
  if (theirs.size === 0) return base;
  return editedTree(root, base, async (folder) => {
    const entries: [string, Entry][] = [];
    for (const [path, [before, after]] of theirs) {
      const kept = ours.get(path)?.[1];
      entries.push([path, kept ? await mergeEntry(root, folder, [kept, before, after]) : after]);
    }
    return entries;
  });
}

/** When a file last changed. For one that is gone, when its folder did. */
function changedAt(root: string, path: string): number {
  try {
    return lstatSync(Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")])).ctimeMs;
  } catch {
    return path === "." ? 0 : changedAt(root, dirname(path));
  }
}

/**
 * A working folder as it stood at `time`, where no snapshot was taken then: the commit that it was on, or was
 * made from, with each file of `tree` that has not changed since.
 */
export async function treeAt(
  root: string,
  tree: string,
  time: number,
): Promise<{ start: string; head: HeadMark }> {
  const log = await readReflog(root, MAX_MOVES);
  const before = log.findIndex((entry) => Number(/@\{(\d+)/.exec(entry)?.[1]) < Math.floor(time / 1000));
  const head = log.slice(before).slice(0, 3);
  const commit = head[0]?.split(" ")[0] ?? (await headTree(root));
  const older = [...(await changedEntries(root, commit, tree))].filter(
    ([path]) => changedAt(root, path) < time,
  );
  return {
    start: await editedTree(root, commit, async () => older.map(([path, [, now]]) => [path, now])),
    head,
  };
}

/** How HEAD has moved since `mark`, newest first. Empty if the reflog no longer tells. */
async function movesSince(root: string, mark: HeadMark): Promise<{ commit: string; action: string }[]> {
  const log = mark.length > 0 ? await readReflog(root, MAX_MOVES) : [];
  const count = log.findIndex((_, at) => mark.every((entry, offset) => log[at + offset] === entry));
  return log.slice(0, Math.max(0, count)).map((entry) => {
    const [commit = "", , ...action] = entry.split(" ");
    return { commit, action: action.join(" ") };
  });
}

/** The newest commits under `head` that the agent did not make. A rebase keeps a commit's author, date and subject. */
async function foreignTips(
  root: string,
  start: string,
  head: string,
  made: string[],
  visited: Set<string>,
): Promise<string[]> {
  const describe = async (...revisions: string[]): Promise<string[][]> => {
    const log = await git(root, [
      "log",
      "--no-show-signature",
      "--format=%H%x00%P%x00%ae %at %s",
      ...revisions,
      "--",
    ]);
    return log.split("\n").map((line) => line.split("\0"));
  };
  const own = new Set(made.length > 0 ? (await describe("--no-walk", ...made)).map(([, , key]) => key) : []);
  const commits = new Map(
    (await describe(`${start}..${head}`)).map(([id, parents = "", key]) => [
      id,
      { parents: parents.split(" "), key },
    ]),
  );
  const tips: string[] = [];
  const queue = new Set([head]);
  for (const id of queue) {
    const commit = commits.get(id);
    const joinsOwnWork = commit && commit.parents.length > 1 && visited.has(id) && own.size > 0;
    if (commit && (own.has(commit.key) || joinsOwnWork))
      for (const parent of commit.parents.filter(Boolean)) queue.add(parent);
    else tips.push(id);
  }
  return tips;
}

/** Commits that were made on this machine since `time`, as in a worktree that has been merged and removed. */
async function madeNearby(root: string, time: number): Promise<string[]> {
  const since = `--max-age=${Math.ceil(time / 1000)}`;
  const { stdout } = await runGit(root, [
    "rev-list",
    "--no-merges",
    "-n500",
    since,
    "HEAD",
    "--not",
    "--remotes",
  ]);
  return stdout.split("\n").filter(Boolean);
}

/**
 * `base` with whatever has come by pull, merge, checkout or rebase since `mark`. The agent's own commits stay
 * its own, and so do those that were made since `startedAt` and merged from a local branch.
 */
export async function withoutForeignWork(
  root: string,
  base: string,
  mark: HeadMark,
  startedAt?: number,
): Promise<string> {
  const moves = await movesSince(root, mark);
  const start = mark[0]?.split(" ")[0] ?? "";
  const brought = moves.some(
    ({ commit, action }, at) => BRINGS_WORK.test(action) && commit !== (moves[at + 1]?.commit ?? start),
  );
  if (!brought) return base;
  const made = moves.flatMap(({ commit, action }) => (MAKES_COMMIT.test(action) ? commit : []));
  if (startedAt && moves.some(({ action }) => action.startsWith("merge")))
    made.push(...(await madeNearby(root, startedAt)));
  const [first = start, ...others] = await foreignTips(
    root,
    start,
    moves[0]?.commit ?? start,
    made,
    new Set(moves.map(({ commit }) => commit)),
  );
  let moved = await withChanges(root, base, start, first);
  const applied = [first];
  for (const tip of others) {
    const fork = (await runGit(root, ["merge-base", tip, ...applied])).stdout.trim();
    if (fork) moved = await withChanges(root, moved, fork, tip);
    applied.push(tip);
  }
  return moved;
}

/** Takes what came by pull, checkout or rebase out of the turn's work. */
export async function dropForeignWork(root: string, turn: Turn): Promise<void> {
  const head = await readReflog(root);
  if (head.join() === turn.head.join()) return;
  const start = await withoutForeignWork(root, turn.start, turn.head, turn.startedAt);
  const base =
    turn.base === turn.start ? start : await withoutForeignWork(root, turn.base, turn.head, turn.startedAt);
  Object.assign(turn, { start, base, head });
}
