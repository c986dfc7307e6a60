import { type Action, decide, type Policy, resolvePolicy } from "../confidence/index.js";
import { CredenceError, messageOf } from "../platform/errors.js";
import type { Queries } from "../platform/store/database.js";
import { type Judged, loadHistory, type Scope } from "./history.js";
import type { Label } from "./outcomes.js";

/** What a policy would have done with past decisions. */
export interface Routing {
  policy: Policy;
  accept: number;
  retry: number;
  escalate: number;
  /** Accepted, though known to be bad. */
  misses: number;
  /** Held up, though known to be good. */
  falseAlarms: number;
}

export interface PolicyEffect {
  decisions: number;
  current: Routing;
  proposed: Routing;
  /** How many decisions would differ, and the newest 50 of them. */
  changed: number;
  examples: { id: string; at: number; score: number | null; from: Action; to: Action; label: Label | null }[];
}

export function hasFailure(decision: Judged): boolean {
  return (
    decision.checks.some((check) => check.status === "failed") ||
    decision.alarms.some((alarm) => alarm.severity === "fault")
  );
}

export function effectOn(history: readonly Judged[], current: Policy, proposed: Policy): PolicyEffect {
  const rows = history
    .filter((decision) => !decision.byPerson)
    .map((decision) => {
      const { id, at, score, label } = decision;
      const attempt = { retries: decision.attempt - 1, failed: hasFailure(decision) };
      // An escalation that the thresholds do not explain had another cause, which they cannot remove.
      const stuck = decision.action === "escalate" && decide(score, current, attempt).action === "retry";
      const under = (policy: Policy): Action =>
        decide(score, policy, { ...attempt, futile: stuck ? "another try could not help" : undefined })
          .action;
      return { id, at, score, from: under(current), to: under(proposed), label };
    });
  const routing = (policy: Policy, side: "from" | "to"): Routing => {
    const taking = (action: Action): typeof rows => rows.filter((row) => row[side] === action);
    return {
      policy,
      accept: taking("accept").length,
      retry: taking("retry").length,
      escalate: taking("escalate").length,
      misses: taking("accept").filter((row) => row.label === "bad").length,
      falseAlarms: rows.filter((row) => row[side] !== "accept" && row.label === "good").length,
    };
  };
  const changed = rows.filter((row) => row.from !== row.to);
  return {
    decisions: rows.length,
    current: routing(current, "from"),
    proposed: routing(proposed, "to"),
    changed: changed.length,
    examples: changed.slice(-50).reverse(),
  };
}

/** Replays past scores under two policies. It cannot know what a retry that never happened would have given. */
export async function policyEffect(
  db: Queries,
  { current, proposed, ...scope }: Scope & { current: Policy; proposed: Partial<Policy> },
): Promise<PolicyEffect> {
  let policy: Policy;
  try {
    policy = resolvePolicy(proposed, current);
  } catch (cause) {
    throw new CredenceError("bad-usage", messageOf(cause), { cause });
  }
  return effectOn(await loadHistory(db, scope), current, policy);
}
