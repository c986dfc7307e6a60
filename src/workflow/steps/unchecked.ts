import { digest } from "../../platform/digest.js";
import { appendEntry, type DecisionRecord } from "../../records/journal.js";
import type { Verdict } from "../../records/verdict.js";
import type { JudgeInput, Judgement } from "../flow/runtime.js";
import type { StepContext } from "./context.js";

export function decisionId({ id }: StepContext): string {
  return `dec_${digest([id]).slice(0, 16)}`;
}

/** Journals what became of work on which no check ran, such as a crashed agent's, so that it can be found and counted. */
export async function recordUnchecked(
  context: StepContext,
  work: Pick<JudgeInput, "base" | "task" | "agent" | "attempt"> & { role: string | null; tree: string },
  { action, score, reason, feedback }: Pick<Judgement, "action" | "score" | "reason" | "feedback">,
): Promise<Verdict> {
  const { base, tree, task, role, agent, attempt } = work;
  const id = decisionId(context);
  const checks =
    score === 0 ? [{ name: "turn", type: "turn", status: "failed" as const, score, detail: reason }] : [];
  const verdict: Verdict = {
    ...{ id, action, score, reason, feedback, checks, tree, base },
    ...{ note: null, shown: null, tier: "oracle", findings: [], provenance: [], files: [], cached: false },
  };
  const { project, flow } = context.plan;
  const body = { verdict, source: "run", task, attempt, role: role ?? undefined };
  await appendEntry<DecisionRecord>(context.db, {
    id,
    kind: "decision",
    project,
    run: flow.run,
    agent,
    body,
  });
  return verdict;
}
