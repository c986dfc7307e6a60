import type { Queries } from "../../platform/store/database.js";
import { answerFor, type Work } from "../oracles/human/approval.js";
import { type Evidence, hasFailed, isUnsure, withResult } from "../run/evidence.js";

/** A person's word on this very tree and task outranks every check. */
export async function withAnswer(db: Queries, work: Work, evidence: Evidence): Promise<Evidence> {
  if (evidence.checks.some(({ type, status }) => type === "human" && status !== "skipped")) return evidence;
  const answer = await answerFor(db, work);
  if (!answer) return evidence;
  const step = { name: "person", type: "human", tier: "human" } as const;
  if (answer.kind === "approve") {
    if (
      !hasFailed(evidence) &&
      !isUnsure(evidence) &&
      evidence.checks.every(({ score }) => (score ?? 1) === 1)
    )
      return evidence;
    return withResult(evidence, step, {
      status: "passed",
      detail: `approved by ${answer.by}`,
      findings: [],
      settles: true,
      clears: "all",
    });
  }
  const message = `${answer.by} sent this back${answer.text ? `: ${answer.text}` : "."}`;
  return withResult(evidence, step, {
    status: "failed",
    detail: `sent back by ${answer.by}`,
    findings: [{ kind: "person-refused", severity: "fault", file: null, line: null, message }],
    settles: false,
  });
}
