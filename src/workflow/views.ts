import type { Queries } from "../platform/store/database.js";
import { countItems, listItems } from "../records/inbox.js";
import { gathered, jsonMember, matching } from "../records/search.js";
import { where } from "../records/where.js";
import type {
  KeptWork,
  RoleState,
  RunDecision,
  RunDetail,
  RunEvent,
  RunQuery,
  RunResult,
  RunSummary,
} from "./run-types.js";
import { listEvents } from "./store/events.js";
import { readFacts } from "./store/facts.js";
import { hasLiveOwner } from "./store/lease.js";
import { type RunRow, readRun } from "./store/run-row.js";
import { spendOf, TOTAL } from "./store/spend.js";
import { readPlan } from "./store/step-log.js";

/** A process that dies cannot say so, so its run is still `running` in the store. */
function stateOf(row: RunRow): Pick<RunSummary, "status" | "stoppedBy" | "reason" | "activity"> {
  const { status, stopped_by: stoppedBy, reason, activity } = row;
  if (stoppedBy === "paused") return { status: "stopped", stoppedBy, reason, activity };
  if (status !== "running" || row.runtime !== "embedded" || hasLiveOwner(row))
    return { status, stoppedBy, reason, activity };
  return {
    status: "stopped",
    stoppedBy: "interrupted",
    reason: "It was interrupted.",
    activity: null,
  };
}

async function summaryOf(db: Queries, row: RunRow): Promise<RunSummary> {
  const { id, chart, task, project, runtime, branch } = row;
  return {
    id,
    ...stateOf(row),
    chart,
    task,
    project,
    runtime,
    branch,
    openQuestions: await countItems(db, { run: id, source: "run" }),
    spend: await spendOf(db, id, TOTAL),
    createdAt: row.created_at,
    updatedAt: row.updated_at,
  };
}

function searched({ dialect }: Queries): string[] {
  return [
    ...["id", "task", "chart", "project"],
    gathered(dialect, "output", "run_steps WHERE run = runs.id AND key IN ('startedBy', 'issue')"),
    gathered(dialect, jsonMember(dialect, "answer", "by"), "inbox WHERE run = runs.id"),
    gathered(dialect, "agent", "journal WHERE run = runs.id"),
  ];
}

/** Newest first. */
export async function listRuns(db: Queries, query: RunQuery = {}): Promise<RunSummary[]> {
  const { status, project, changedSince, limit = 100, offset = 0 } = query;
  // What the store says of a run that was paused or interrupted is not how it is shown.
  const inDoubt = status !== undefined && status !== "completed" && status !== "failed";
  const filter = where({
    [inDoubt ? "(status IN ('running', ?) OR stopped_by = 'paused')" : "status = ?"]: status,
    "project = ?": project,
    "updated_at >= ?": changedSince,
    ...matching(db.dialect, searched(db), query.text),
  });
  const sql = `SELECT * FROM runs ${filter.sql} ORDER BY seq DESC`;
  const rows = inDoubt
    ? (await db.all<RunRow>(sql, filter.params))
        .filter((row) => stateOf(row).status === status)
        .slice(offset, offset + limit)
    : await db.all<RunRow>(`${sql} LIMIT ? OFFSET ?`, [...filter.params, limit, offset]);
  return Promise.all(rows.map((row) => summaryOf(db, row)));
}

export async function worktreesOf(db: Queries, run: string): Promise<KeptWork[]> {
  const rows = await db.all<KeptWork>("SELECT path, host FROM run_worktrees WHERE run = ? ORDER BY path", [
    run,
  ]);
  return rows.map(({ path, host }) => ({ path, host }));
}

function decisionsIn(timeline: readonly RunEvent[]): RunDecision[] {
  return timeline.flatMap(({ kind, role, attempt = 1, action, score = null, step, text }) =>
    kind === "decision" && role && action ? [{ role, attempt, action, score, step, reason: text }] : [],
  );
}

async function resultOf(db: Queries, row: RunRow, timeline: readonly RunEvent[]): Promise<RunResult> {
  const summary = await summaryOf(db, row);
  const { issue = null, pullRequest = null } = await readFacts(db, row.id);
  return {
    ...summary,
    output: JSON.parse(row.output ?? "null"),
    decisions: decisionsIn(timeline),
    questions: await listItems(db, { run: row.id, source: "run" }),
    kept: summary.status === "running" ? [] : await worktreesOf(db, row.id),
    issue,
    pullRequest,
  };
}

export async function runResult(db: Queries, id: string): Promise<RunResult> {
  return resultOf(db, await readRun(db, id), await listEvents(db, id));
}

function roleState(last: RunEvent | undefined, run: RunResult): RoleState["state"] {
  if (last?.kind === "question") return run.questions.some(({ id }) => id === last.item) ? "waiting" : "idle";
  if (last?.action) return ({ accept: "done", escalate: "escalated", retry: "idle" } as const)[last.action];
  if (last?.kind === "working" || last?.kind === "checking")
    return run.status === "running" || run.activity ? last.kind : "idle";
  return last && run.status === "completed" ? "done" : "idle";
}

/** One run in full. Throws `not-found`. */
export async function getRun(db: Queries, id: string): Promise<RunDetail> {
  const row = await readRun(db, id);
  const { flow, warnings = [] } = await readPlan(db, id);
  const timeline = await listEvents(db, id);
  const result = await resultOf(db, row, timeline);
  const latest = new Map(timeline.filter(({ kind }) => kind !== "note").map((event) => [event.role, event]));
  const roles = Object.values(flow.roles).map(async ({ name, reportsTo, agents, instances }) => ({
    name,
    reportsTo,
    agent: agents.join(", "),
    instances,
    state: roleState(latest.get(name), result),
    spend: await spendOf(db, id, `role:${name}`),
  }));
  return {
    ...result,
    base: flow.base,
    limits: JSON.parse(row.limits),
    roles: await Promise.all(roles),
    timeline,
    warnings,
    startedBy: (await readFacts(db, id)).startedBy ?? null,
  };
}
