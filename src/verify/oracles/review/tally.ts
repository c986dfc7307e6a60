import { cf, consensus } from "../../../confidence/index.js";
import type { Finding, Severity } from "../../../records/verdict.js";
import type { OracleResult } from "../oracle.js";
import type { Opinion } from "./consult.js";

function finding(kind: Finding["kind"], severity: Severity, message: string): Finding {
  return { kind, severity, file: null, line: null, message };
}

/** What an opinion holds against the work, at the severity that the vote gave it. */
function objections(opinion: Opinion, severity: Severity): Finding[] {
  const { name, review } = opinion;
  if (!review) {
    const missing = finding(
      "review-missing",
      severity === "doubt" ? "doubt" : "info",
      `${name} ${opinion.problem}`,
    );
    return [{ ...missing, outage: opinion.outage }];
  }
  if (review.verdict === "approve") return [];
  const kind = `review-${review.verdict}` as const;
  const points = [...new Set([review.reason, ...review.issues])].filter(Boolean);
  return (points.length > 0 ? points : ["no reason given"]).map((point) =>
    finding(kind, severity, `${name}: ${point}`),
  );
}

/** More than half of all who were asked must agree. A reviewer who gave no verdict still counts as asked. */
export function tally(opinions: readonly Opinion[]): OracleResult {
  const votes = opinions.map(({ review }) => (review ? cf(review.verdict === "approve", 1) : undefined));
  const { winner, agreement } = consensus(votes).value;
  const detail = opinions
    .map(
      (opinion) =>
        `${opinion.name} ${opinion.review ? `says ${opinion.review.verdict}: ${opinion.review.reason}`.replace(/: $/, "") : opinion.problem}`,
    )
    .join("; ");
  const findings = (severity: Severity): Finding[] =>
    opinions.flatMap((opinion) => objections(opinion, severity));
  if (winner === undefined)
    return { status: "inconclusive", detail, findings: findings("doubt"), settles: false };
  if (!winner) return { status: "failed", detail, findings: findings("fault"), settles: false };
  // Two of three gives 0.83: accepted, with a note.
  return {
    status: "passed",
    score: (1 + agreement) / 2,
    detail,
    findings: findings("info"),
    settles: true,
    clears: "doubts",
  };
}
