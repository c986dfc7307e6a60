import type { Limits } from "../../platform/budget.js";
import { maskSecrets } from "../../platform/secrets.js";
import type { Database, Queries } from "../../platform/store/database.js";
import { listItems } from "../../records/inbox.js";
import type { Plan } from "../plan.js";
import type { RunStatus, StopCause } from "../run-types.js";
import { type Facts, writeFacts } from "./facts.js";
import { PLAN_KEY, unknownRun, writeStep } from "./step-log.js";

export interface RunRow {
  id: string;
  chart: string;
  task: string | null;
  project: string;
  runtime: Plan["runtime"];
  status: RunStatus;
  /** `paused` stands beside the status that the run goes back to. */
  stopped_by: StopCause | null;
  reason: string | null;
  activity: string | null;
  branch: string | null;
  /** JSON, as are the next three. */
  output: string | null;
  /** The inbox items that a waiting run waits for. */
  waiting_on: string | null;
  limits: string;
  /** The kinds of limit that a person has raised. */
  lifted: string;
  /** The process that drives an embedded run. */
  owner: string | null;
  heartbeat_at: number | null;
  created_at: number;
  updated_at: number;
}

/** SQL that is true of a run that can still go on. */
export const NOT_OVER = "status NOT IN ('completed', 'failed') AND COALESCE(stopped_by, '') <> 'cancelled'";

export const NOT_PAUSED = "COALESCE(stopped_by, '') <> 'paused'";

export function isOver(row: RunRow): boolean {
  return row.status === "completed" || row.status === "failed" || row.stopped_by === "cancelled";
}

export async function createRun(db: Database, plan: Plan, limits: Limits, facts: Facts = {}): Promise<void> {
  const { run, inputs } = plan.flow;
  const task = typeof inputs.task === "string" ? maskSecrets(inputs.task) : null;
  const now = Date.now();
  await db.transaction(async (tx) => {
    await tx.run(
      `INSERT INTO runs (id, chart, task, project, runtime, status, limits, created_at, updated_at)
       VALUES (?, ?, ?, ?, ?, 'queued', ?, ?, ?)`,
      [run, plan.chart, task, plan.project, plan.runtime, JSON.stringify(limits), now, now],
    );
    await writeStep(tx, run, PLAN_KEY, JSON.stringify(plan));
    await writeFacts(tx, run, facts);
  });
}

export async function readRun(db: Queries, id: string): Promise<RunRow> {
  const row = await db.get<RunRow>("SELECT * FROM runs WHERE id = ?", [id]);
  if (!row) throw unknownRun(id);
  return row;
}

/** Changes a run unless it is over or the SQL in `only` is false of it, and says whether it did. */
export async function updateRun(
  db: Queries,
  id: string,
  changes: Partial<RunRow>,
  only = "TRUE",
): Promise<boolean> {
  const entries = Object.entries({ ...changes, updated_at: Date.now() });
  const sql = `UPDATE runs SET ${entries.map(([column]) => `${column} = ?`).join(", ")} WHERE id = ? AND ${NOT_OVER} AND ${only}`;
  return (await db.run(sql, [...entries.map(([, value]) => value), id])) === 1;
}

/** Every branch of the run now waits for one of these items. */
export async function markWaiting(db: Queries, id: string, items: readonly string[]): Promise<void> {
  await updateRun(db, id, { stopped_by: null, reason: null }, NOT_PAUSED);
  await updateRun(db, id, { status: "waiting", waiting_on: JSON.stringify(items), activity: null });
}

export async function openQuestions(db: Queries, run: string): Promise<Set<string>> {
  return new Set((await listItems(db, { run, source: "run" })).map((item) => item.id));
}

/** The items that a waiting run has yet to hear the answer to. */
export async function unheardAnswers(db: Queries, row: RunRow): Promise<string[]> {
  const items: string[] = row.status === "waiting" ? JSON.parse(row.waiting_on ?? "[]") : [];
  if (items.length === 0) return [];
  const open = await openQuestions(db, row.id);
  return items.filter((item) => !open.has(item));
}

export async function raiseLimits(db: Queries, row: RunRow, limits: Limits): Promise<void> {
  const given = Object.entries(limits).filter(([, limit]) => limit !== undefined);
  if (given.length === 0) return;
  await updateRun(db, row.id, {
    limits: JSON.stringify({ ...JSON.parse(row.limits), ...Object.fromEntries(given) }),
    lifted: JSON.stringify([...new Set([...JSON.parse(row.lifted), ...given.map(([kind]) => kind)])]),
  });
}
