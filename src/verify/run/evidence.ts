import { addSpend, type Spend } from "../../platform/budget.js";
import type { Proof } from "../../records/proof.js";
import { strongest } from "../../records/shown.js";
import type { CheckResult, Finding, Severity, Shown, Tier, Unreached } from "../../records/verdict.js";
import type { OracleResult, TestCase } from "../oracles/oracle.js";
import type { Step } from "../plan/steps.js";

/** All that the checks have shown so far. */
export interface Evidence {
  checks: CheckResult[];
  findings: Finding[];
  tests: TestCase[];
  feedback: string[];
  /** The tier of the last check that failed, left doubt or settled the work. */
  tier: Tier;
  /** Some check vouches for the work. */
  settled: boolean;
  shown?: Shown;
  unreached?: Unreached[];
  proofs?: Proof[];
  spend?: Spend;
}

export const NO_EVIDENCE: Evidence = {
  checks: [],
  findings: [],
  tests: [],
  feedback: [],
  tier: "oracle",
  settled: false,
};

/** Doubts that only a person can clear. */
export const FOR_A_PERSON: readonly Finding["kind"][] = ["needs-approval", "proof-disputed"];

export function openFindings(evidence: Pick<Evidence, "findings">, severity: Severity): Finding[] {
  return evidence.findings.filter((finding) => finding.severity === severity && !finding.clearedBy);
}

export function hasFailed(evidence: Evidence): boolean {
  return openFindings(evidence, "fault").length > 0;
}

export function isUnsure(evidence: Evidence): boolean {
  return !evidence.settled || openFindings(evidence, "doubt").length > 0;
}

/** Whatever an oracle says, a failure leaves a fault and an inconclusive check leaves a doubt. */
function findingsOf(name: string, { status, detail, findings }: OracleResult): Finding[] {
  const owed = status === "failed" ? "fault" : status === "inconclusive" ? "doubt" : undefined;
  const isOwed = owed && !findings.some(({ severity }) => severity === owed || severity === "fault");
  const added: Finding[] = isOwed
    ? [
        {
          kind: owed === "fault" ? "check-failed" : "check-inconclusive",
          severity: owed,
          file: null,
          line: null,
          message: `${name}: ${detail}`,
        },
      ]
    : [];
  return [...findings, ...added].map((finding) => ({
    ...finding,
    check: finding.check ?? name,
  }));
}

/** Adds one check's result. A reviewer clears the doubts of cheaper checks, not those of another reviewer. */
export function withResult(
  evidence: Evidence,
  step: Pick<Step, "name" | "tier"> & { type: string },
  result: OracleResult,
  durationMs?: number,
): Evidence {
  const { name, type, tier } = step;
  const { status, detail, timedOut, selected, note } = result;
  const passed = status === "passed";
  const peers = new Set(evidence.checks.filter((check) => check.type === type).map((check) => check.name));
  const isCleared = (finding: Finding): boolean =>
    result.clears === "all"
      ? finding.severity !== "info"
      : result.clears === "doubts" &&
        finding.severity === "doubt" &&
        !FOR_A_PERSON.includes(finding.kind) &&
        !peers.has(finding.check ?? "");
  const earlier = evidence.findings.map((finding) =>
    passed && !finding.clearedBy && isCleared(finding) ? { ...finding, clearedBy: name } : finding,
  );
  const score = passed ? (result.score ?? 1) : status === "failed" ? 0 : null;
  const spend =
    result.spend && evidence.spend
      ? addSpend(evidence.spend, result.spend)
      : (result.spend ?? evidence.spend);
  return {
    checks: [
      ...evidence.checks,
      {
        name,
        type,
        status,
        score,
        detail,
        ...(durationMs !== undefined && { durationMs }),
        ...(timedOut && { timedOut }),
        ...(selected && { selected }),
        ...(note && { note }),
      },
    ],
    findings: [...earlier, ...findingsOf(name, result)],
    tests: result.tests ? evidence.tests.concat(result.tests) : evidence.tests,
    feedback: result.feedback ? [...evidence.feedback, result.feedback] : evidence.feedback,
    tier: status === "skipped" ? evidence.tier : tier,
    settled: evidence.settled || (passed && result.settles),
    shown: strongest(evidence.shown, result.shown),
    unreached: result.unreached ?? evidence.unreached,
    proofs: result.proofs ? [...(evidence.proofs ?? []), ...result.proofs] : evidence.proofs,
    ...(spend && { spend }),
  };
}
