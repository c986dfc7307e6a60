import { roundScore } from "../../confidence/index.js";
import type { Queries } from "../../platform/store/database.js";
import type { HistoryOptions } from "../flow/flow-types.js";
import type { Plan } from "../plan.js";

const DAY_MS = 86_400_000;

export interface PastRun {
  at: number;
  completed: boolean;
  /** The share of the role's attempts that were accepted. */
  accepted: number;
}

/** How well a role has done before, from 0 to 1. Thin or old evidence pulls towards 1, which changes nothing. */
export function historyScore(past: readonly PastRun[], options: HistoryOptions, now: number): number {
  if (past.length < options.minRuns) return 1;
  let weight = 0;
  let success = 0;
  for (const run of past) {
    const share = 2 ** (-Math.max(0, now - run.at) / DAY_MS / options.halfLifeDays);
    weight += share;
    success += run.completed ? share * run.accepted : 0;
  }
  return weight === 0
    ? 1
    : roundScore(1 - Math.min(weight / options.saturationRuns, 1) * (1 - success / weight));
}

/** The latest finished runs of this chart in this project in which the role was judged. */
export async function pastRuns(db: Queries, plan: Plan, role: string, limit: number): Promise<PastRun[]> {
  const rows = await db.all<{ at: number; status: string; accepts: number; total: number }>(
    `SELECT r.created_at AS at, r.status, SUM(CASE WHEN e.action = 'accept' THEN 1 ELSE 0 END) AS accepts, COUNT(*) AS total
     FROM runs r JOIN run_events e ON e.run = r.id
     WHERE r.project = ? AND r.chart = ? AND r.status IN ('completed', 'failed') AND e.kind = 'decision' AND e.role = ?
     GROUP BY r.seq, r.created_at, r.status ORDER BY r.seq DESC LIMIT ?`,
    [plan.project, plan.chart, role, limit],
  );
  return rows.map((row) => ({
    at: row.at,
    completed: row.status === "completed",
    accepted: row.accepts / row.total,
  }));
}
