import { createHash } from "node:crypto";
import { decide, roundScore } from "../../confidence/index.js";
import { placeOf } from "../../records/findings.js";
import type { Verdict } from "../../records/verdict.js";
import { FOR_A_PERSON } from "../../verify/run/evidence.js";
import type { JudgeInput, Judgement, Stop } from "../flow/runtime.js";

const MAX_ISSUES = 50;
const READS_THE_REPLY = ["schema", "checklist", "agent"];

export type Attempt = Pick<JudgeInput, "policy" | "retries" | "scoring" | "mayBeUnsettled"> & {
  /** Equal for two attempts that failed in the same way on the same work. */
  failure: string;
  futile: string | undefined;
};

function digest(parts: readonly unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
}

/** Asks whether another try can help. Where the work is the reply itself, another reply is other work. */
export function attemptOf(input: JudgeInput, tree: string, fault: string | null): Attempt {
  const isReply =
    input.commit === input.base && input.checks.some(({ type }) => READS_THE_REPLY.includes(type));
  const failure = digest([tree, fault, isReply && input.message]);
  return {
    ...input,
    failure,
    futile: failure === input.lastFailure ? "another try changed nothing" : undefined,
  };
}

/** For work that no check has scored. */
export function unscored(
  action: "accept" | "escalate",
  reason: string,
  verdict: string | null = null,
): Judgement {
  return { action, score: null, reason, feedback: "", issues: [], verdict, failure: null, forPerson: false };
}

/** Routes work that is known to have failed without any check, such as that of an agent that crashed. */
export function routeFault({ policy, retries, futile, failure }: Attempt, fault: string): Judgement {
  const { action } = decide(0, policy, { retries, futile, failed: true });
  return {
    action,
    score: 0,
    reason: fault,
    feedback: fault,
    issues: [fault],
    verdict: null,
    failure,
    forPerson: false,
  };
}

/** Set when the work is unsettled because a reviewer's provider would not answer, even after backing off. */
export function outageIn({ score, findings }: Verdict): Stop | undefined {
  const missing = score === null ? findings.find(({ outage }) => outage) : undefined;
  return missing?.outage && { by: missing.outage, reason: missing.message };
}

function combined({ score, checks }: Verdict, combine: Attempt["scoring"]["combine"]): number | null {
  const scores = checks.flatMap((check) =>
    check.status === "passed" && check.type !== "diff" ? (check.score ?? []) : [],
  );
  if (!score || scores.length === 0 || !combine || combine === "min") return score;
  return roundScore(
    combine === "product" ? scores.reduce((a, b) => a * b) : scores.reduce((a, b) => a + b) / scores.length,
  );
}

/**
 * Applies a role's policy to a verdict. `history` can bring an accepted score down to a note, and no
 * further: a bad record never sends verified work back.
 */
export function routeVerdict(attempt: Attempt, verdict: Verdict, history = 1): Judgement {
  const { policy, retries, futile, failure } = attempt;
  const open = verdict.findings.filter((finding) => finding.severity !== "info" && !finding.clearedBy);
  if (attempt.mayBeUnsettled && verdict.score === null && open.length === 0) {
    return unscored("accept", "No check covers it, so it is left to the review that follows.", verdict.id);
  }
  const checked = combined(verdict, attempt.scoring.combine);
  const score = checked === null ? null : Math.min(checked, Math.max(history, policy.retryBelow));
  const decision = decide(score, policy, {
    retries,
    futile,
    failed: open.some(({ severity }) => severity === "fault"),
  });
  const remarks = [
    checked !== verdict.score && `the checks combine to ${checked}`,
    history < 1 && `this role's history is ${history}`,
    (decision.noted || (decision.action === "escalate" && score !== null && policy.maxRetries > 0)) &&
      decision.reason,
  ].filter((remark) => remark !== false);
  // In a chart it is the supervisor who is needed first.
  const reason = verdict.cause ?? verdict.reason;
  return {
    action: decision.action,
    score,
    reason: [reason, ...remarks.map((remark) => `${remark.charAt(0).toUpperCase()}${remark.slice(1)}.`)].join(
      " ",
    ),
    feedback: verdict.feedback,
    issues: open
      .slice(0, MAX_ISSUES)
      .map((finding) => [placeOf(finding), finding.message].filter(Boolean).join(": ")),
    verdict: verdict.id,
    failure,
    forPerson: open.some((finding) => FOR_A_PERSON.includes(finding.kind)),
  };
}
