import { type Limits, limitReached, NO_SPEND, type Spend } from "../../platform/budget.js";
import type { Database, Queries } from "../../platform/store/database.js";
import type { StepLimits, Stop } from "../flow/runtime.js";
import { readRun } from "./run-row.js";

export const TOTAL = "total";

/** Who pays for a call: the run, a role, and each limited step around it. */
export interface Account {
  run: string;
  role: string;
  within: readonly StepLimits[];
}

export async function spendOf(db: Queries, run: string, scope: string): Promise<Spend> {
  const sql = "SELECT tokens, ms, attempts, estimated FROM run_spend WHERE run = ? AND scope = ?";
  return { ...NO_SPEND, ...(await db.get<Spend>(sql, [run, scope])) };
}

/** Amounts may be negative, to correct what `reserve` assumed. */
export async function charge(
  db: Queries,
  { run, role, within }: Account,
  spend: Partial<Spend>,
): Promise<void> {
  const { tokens = 0, ms = 0, attempts = 0, estimated = 0 } = spend;
  for (const scope of [TOTAL, `role:${role}`, ...within.map(({ step }) => `step:${step}`)]) {
    await db.run(
      `INSERT INTO run_spend (run, scope, tokens, ms, attempts, estimated) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT (run, scope) DO UPDATE SET tokens = run_spend.tokens + excluded.tokens, ms = run_spend.ms + excluded.ms,
         attempts = run_spend.attempts + excluded.attempts, estimated = run_spend.estimated + excluded.estimated`,
      [run, scope, Math.round(tokens), Math.round(ms), attempts, estimated],
    );
  }
}

function stopAt(kind: keyof Limits, limits: Limits, owner: string): Stop {
  const amount =
    kind === "ms"
      ? `${(limits.ms ?? 0) / 1000} seconds`
      : `${limits[kind]} ${limits[kind] === 1 ? kind.slice(0, -1) : kind}`;
  return {
    by: kind,
    reason: `${owner} reached its limit of ${amount}.`,
  };
}

/**
 * Charges for a call before it is made, unless a limit forbids it. So parallel calls cannot share the last
 * attempt, and one that is killed still counts. Gives the time that the call may take.
 */
export function reserve(
  db: Database,
  account: Account,
  cost: Partial<Spend>,
): Promise<{ msLeft: number } | { stop: Stop }> {
  return db.transaction(async (tx) => {
    const row = await readRun(tx, account.run);
    const lifted = Object.fromEntries((JSON.parse(row.lifted) as string[]).map((kind) => [kind, undefined]));
    const budgets: { owner: string; scope: string; limits: Limits }[] = [
      { owner: "The run", scope: TOTAL, limits: JSON.parse(row.limits) },
      ...account.within.map(({ step, limits }) => ({
        owner: `Step ${step}`,
        scope: `step:${step}`,
        limits: { ...limits, ...lifted },
      })),
    ];
    let msLeft = Number.POSITIVE_INFINITY;
    for (const { owner, scope, limits } of budgets) {
      const spent = await spendOf(tx, row.id, scope);
      const kind = limitReached(cost.attempts ? limits : { ...limits, attempts: undefined }, spent, cost);
      if (kind) return { stop: stopAt(kind, limits, owner) };
      msLeft = Math.min(msLeft, (limits.ms ?? Number.POSITIVE_INFINITY) - spent.ms);
    }
    await charge(tx, account, cost);
    return { msLeft };
  }, `spend:${account.run}`);
}
