import { lstatSync } from "node:fs";
import { join } from "node:path";
import { languageOf } from "../../languages/index.js";
import { isGenerated } from "../../languages/paths.js";
import { git, type Repository, splitNul } from "../../platform/git.js";
import { diffTrees } from "../../platform/git-objects.js";
import { snapshotTree } from "../../platform/git-snapshot.js";
import type { Change } from "./change.js";

/** A file's time comes from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20;

/** The source files of a judged tree that were edited while its checks ran: by a formatter, say, or by someone at work. */
export async function editedSince(repository: Repository, change: Change, since: number): Promise<string[]> {
  const { root } = repository;
  const isSource = (path: string): boolean => languageOf(path) !== null && !isGenerated(path);
  const dirty = splitNul(await git(root, ["diff-files", "--name-only", "-z"]));
  const present = change.files.filter(({ status }) => status !== "deleted").map(({ path }) => path);
  const deleted = new Set(
    change.files
      .filter(({ path, oldPath, status }) => status === "deleted" || path !== oldPath)
      .map(({ oldPath }) => oldPath),
  );
  const isTouched = (path: string): boolean =>
    (lstatSync(join(root, path), { throwIfNoEntry: false })?.ctimeMs ?? (deleted.has(path) ? 0 : since)) >
    since - CLOCK_SLACK_MS;
  if (![...dirty, ...present].some((path) => isSource(path) && isTouched(path))) return [];
  const differences = await diffTrees(root, change.tree, await snapshotTree(repository));
  return differences
    .filter(({ status, oldPath }) => status !== "added" && isSource(oldPath))
    .map(({ oldPath }) => oldPath);
}
