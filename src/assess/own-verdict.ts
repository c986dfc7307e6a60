import { existsSync } from "node:fs";
import { findRepository } from "../platform/git.js";
import { snapshotTree } from "../platform/git-snapshot.js";
import type { Queries } from "../platform/store/database.js";
import { type DecisionRecord, listEntries } from "../records/journal.js";
import type { Verdict } from "../records/verdict.js";
import type { Work } from "./work.js";

/**
 * What `verify` last found of the tree that this work left: the working tree as it stands, if it was judged
 * after the work's last edit and its change holds the file of that edit.
 */
export async function findVerdict(
  db: Queries,
  { activity, events }: Work,
  folder: string,
  signal?: AbortSignal,
): Promise<Verdict | undefined> {
  const edit = activity.edits.findLast(({ matters, path }) => matters && path);
  const since = events.find(({ step }) => step === edit?.step)?.at;
  if (
    !edit ||
    !existsSync(folder) ||
    (await listEntries(db, { kind: "decision", since, limit: 1 })).length === 0
  )
    return undefined;
  const repository = await findRepository(folder).catch(() => undefined);
  if (!repository) return undefined;
  const entries = await listEntries<DecisionRecord>(db, {
    kind: "decision",
    project: repository.project,
    since,
  });
  const verdicts = entries
    .map(({ body }) => body.verdict)
    .filter(({ files }) => files.some((file) => `/${edit.path}`.endsWith(`/${file}`)));
  const tree = verdicts.length > 0 ? await snapshotTree(repository, signal) : undefined;
  return verdicts.find((verdict) => verdict.tree === tree);
}
