import { existsSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { stateFolder } from "../platform/paths.js";
import type { Database } from "../platform/store/database.js";
import type { KeptWork, PruneResult } from "./run-types.js";
import { tidyRun } from "./steps/finish.js";
import { deleteRefs, repositoryFor, workRefs } from "./steps/remote.js";
import { tidy } from "./steps/tidy.js";
import { asideRefs } from "./steps/workspace.js";
import { NOT_OVER, type RunRow } from "./store/run-row.js";
import { readPlan } from "./store/step-log.js";
import { worktreesOf } from "./views.js";

/** Removes this machine's spent worktrees of a run that is over. Gives those that stay, on any machine. */
export async function tidyFinished(
  db: Database,
  row: RunRow,
  options: { checkout?: string; dryRun?: boolean },
): Promise<KeptWork[]> {
  const { checkout, dryRun } = options;
  const plan = await readPlan(db, row.id);
  const repository = await repositoryFor(plan, checkout);
  const ended = { repository, delivered: row.branch, completed: row.status === "completed", dryRun };
  const kept = existsSync(repository)
    ? await tidyRun(db, plan, ended)
    : await tidy(db, row.id, () => false, { dryRun });
  if (ended.completed && !dryRun && existsSync(repository)) await deleteRefs(repository, [workRefs(row.id)]);
  const isKept = ({ host, path }: KeptWork): boolean =>
    host !== hostname() || kept.includes(path) || (!dryRun && existsSync(path));
  return (await worktreesOf(db, row.id)).filter(isKept);
}

/** Forgets runs that were over before `before`. Branches stay, and so does any run with work that was never accepted. */
export async function pruneRuns(
  db: Database,
  { before, dryRun }: { before: number; dryRun?: boolean },
): Promise<PruneResult> {
  const result: PruneResult = { removed: [], kept: [] };
  for (const row of await db.all<RunRow>(
    `SELECT * FROM runs WHERE NOT (${NOT_OVER}) AND updated_at < ? ORDER BY seq`,
    [before],
  )) {
    const kept = await tidyFinished(db, row, { dryRun });
    result.kept.push(...kept);
    if (kept.length > 0) continue;
    result.removed.push(row.id);
    if (dryRun) continue;
    const plan = await readPlan(db, row.id);
    for (const repository of new Set([plan.project, await repositoryFor(plan, undefined)])) {
      if (existsSync(repository)) await deleteRefs(repository, [workRefs(row.id), asideRefs(row.id)]);
    }
    rmSync(join(stateFolder("logs"), `${row.id}.log`), { force: true });
    await db.run("DELETE FROM runs WHERE id = ?", [row.id]);
  }
  return result;
}
