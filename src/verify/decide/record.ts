import { sampleForAudit } from "../../records/audit-sample.js";
import { appendEntry } from "../../records/journal.js";
import type { Verdict } from "../../records/verdict.js";
import type { Change } from "../change/change.js";
import type { VerifyOptions } from "../options.js";
import type { Plan } from "../plan/plan.js";
import { isConclusive, type StoredDecision } from "../run/reuse.js";
import type { Run } from "../run/run.js";

/** Puts the decision in the journal, with its evidence if that can be used again. */
export async function recordDecision(
  verdict: Verdict,
  { change, plan, run: { evidence, lookup, checkedAt } }: { change: Change; plan: Plan; run: Run },
  { db, source = "verify", attempt = 1, role, run = null, agent = null }: VerifyOptions,
): Promise<void> {
  const { project } = change;
  const { tests: _tests, spend: _spend, ...kept } = evidence;
  const body = { verdict, source, task: plan.task, attempt, role };
  await appendEntry<StoredDecision>(db, {
    id: verdict.id,
    kind: "decision",
    project,
    run,
    agent,
    lookup,
    body: isConclusive(evidence) ? { ...body, evidence: kept, checkedAt } : body,
  });
  await sampleForAudit(db, plan.config.auditRate, {
    verdict,
    project,
    agent,
    details: async () => ({ task: plan.task ?? undefined, diff: await change.patch() }),
  });
}
