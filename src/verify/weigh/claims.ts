import type { CheckedClaim, ClosingClaim, FinalMessage } from "../../assess/types.js";
import type { Check } from "../../platform/config/check.js";
import type { CheckResult, Finding, Severity } from "../../records/verdict.js";
import type { Step } from "../plan/steps.js";
import { type Evidence, withResult } from "../run/evidence.js";
import type { Mismatch } from "./change-claims.js";

/** What the agent says of its work. It is data, and never a verdict. */
export interface Account {
  task: string | null;
  message: string;
  closing: FinalMessage;
  /** Claims that the transcript's own tool calls contradict. */
  contradicted: CheckedClaim[];
  /** Its claims about the change that the tree does not bear out. */
  aboutChange: Mismatch[];
  assessment?: { score: number; level: string; quote?: string };
  /** The user has opted in to more checks when the agent seems unsure, and it does. */
  isLow: boolean;
}

export interface Facts {
  /** What each command check does, by its name. */
  kinds: ReadonlyMap<string, string>;
  /** The programs that a command check comes down to, with their arguments. */
  callsOf(name: string): readonly string[];
  /** The user lets the assessment lower a verified score. */
  lowers: boolean;
}

const CLAIMED_BY: Record<ClosingClaim["kind"], string[]> = {
  tests: ["test"],
  build: ["build", "typecheck"],
  lint: ["lint"],
  file: [],
  "test-added": [],
  fixed: [],
};

const MAX_FALSE_CLAIMS = 5;

function finding(kind: Finding["kind"], severity: Severity, message: string): Finding {
  return { kind, severity, file: null, line: null, message, check: "claims" };
}

function quoted(text: string): string {
  return `"${text.length > 160 ? `${text.slice(0, 159)}…` : text}"`;
}

/** The checks that can speak to a claim. One that runs several tools says nothing of one of them. */
function checksFor(
  { kind, tool, typecheck }: ClosingClaim,
  { checks }: Evidence,
  facts: Facts,
): CheckResult[] {
  if (tool) {
    const runsTool = (call: string): boolean => call.split(/[\s/]+/).includes(tool);
    return checks.filter(({ name }) => facts.callsOf(name).length > 0 && facts.callsOf(name).every(runsTool));
  }
  const ofKinds = (kinds: readonly string[]): CheckResult[] =>
    checks.filter(({ name }) => kinds.includes(facts.kinds.get(name) ?? ""));
  const nearest = kind === "build" ? ofKinds([typecheck ? "typecheck" : "build"]) : [];
  return nearest.length > 0 ? nearest : ofKinds(CLAIMED_BY[kind]);
}

function judgeClaim(claim: ClosingClaim, { closing }: Account, evidence: Evidence, facts: Facts): Finding[] {
  const said = `The agent said ${quoted(claim.text)}`;
  const checks = checksFor(claim, evidence, facts);
  // An old failure is not the agent's fault, but to say that it passes is.
  const hasOldFailure = (name: string): boolean =>
    evidence.findings.some((each) => each.check === name && each.kind === "old-failure");
  const refuting = checks.find(({ name, status }) => status === "failed" || hasOldFailure(name));
  const passed = evidence.tests.filter(({ status }) => status === "passed").length;
  const total = evidence.tests.filter(({ status }) => status !== "skipped").length;
  const isTotal = claim.kind !== "tests" || claim.all === true;
  const findings: Finding[] = [];
  if (claim.tool && checks.length === 0)
    findings.push(
      finding("unbacked-claim", "info", `${said}, and no check here runs ${claim.tool} by itself.`),
    );
  if (refuting && isTotal && !closing.admitsFailure) {
    const outcome =
      refuting.status === "failed" ? `gives: ${refuting.detail}` : "fails, as it did before the change";
    findings.push(finding("false-claim", "fault", `${said}, but \`${refuting.name}\` ${outcome}.`));
  }
  if (
    isTotal &&
    claim.count !== undefined &&
    total > 0 &&
    claim.count !== passed + (refuting ? total - passed : 0)
  ) {
    findings.push(
      finding(
        "wrong-count",
        "info",
        `The agent counted ${claim.count} tests; ${total} ran here, and ${passed} passed.`,
      ),
    );
  }
  return findings;
}

/** A claim that the tests, the build or the lint pass is checked even where the change alone would run none of them. */
export function withClaimedChecks(
  planned: readonly Step[],
  all: readonly Step[],
  { closing }: Account,
  kindOf: (check: Check) => string,
): Step[] {
  const claimed = closing.claims
    .filter((claim) => claim.kind !== "tests" || claim.all)
    .flatMap((claim) => CLAIMED_BY[claim.kind]);
  const unchecked = claimed.filter(
    (kind) => !planned.some(({ check, skip }) => !skip && kindOf(check) === kind),
  );
  return planned.map((step, index) => (unchecked.includes(kindOf(step.check)) ? (all[index] ?? step) : step));
}

/** Holds the agent's words against what the checks showed. Words can lower trust in the work, and never raise it. */
export function withAccount(evidence: Evidence, account: Account, facts: Facts): Evidence {
  const { closing, assessment } = account;
  const found = [
    ...account.aboutChange.map(({ text, why, isFalse }) =>
      finding(
        isFalse ? "false-claim" : "unbacked-claim",
        isFalse ? "fault" : "info",
        `The agent said ${quoted(text)}, but ${why}.`,
      ),
    ),
    ...closing.claims.flatMap((claim) => judgeClaim(claim, account, evidence, facts)),
  ];
  const admission = closing.reducedScope ?? closing.admitsUnfinished;
  if (admission)
    found.push(
      finding(
        "scope-reduced",
        "doubt",
        `The agent says that it did less than was asked: ${quoted(admission)}`,
      ),
    );
  if (!found.some(({ kind }) => kind === "false-claim")) {
    for (const { text, reason } of account.contradicted.slice(-3)) {
      found.push(
        finding(
          "contradicted-claim",
          "info",
          `When the agent said ${quoted(text)}, its own run disagreed: ${reason}`,
        ),
      );
    }
  }
  const detail =
    assessment &&
    `the agent's own account scores ${assessment.score}${assessment.quote ? `, for words such as ${quoted(assessment.quote)}` : ""}`;
  if (detail && !facts.lowers && assessment.score < 0.7)
    found.push(finding("low-assessment", "info", `Not counted: ${detail}.`));
  const unique = [...new Map(found.map((each) => [each.message, each])).values()];
  const spare = new Set(unique.filter(({ kind }) => kind === "false-claim").slice(MAX_FALSE_CLAIMS));
  const distinct = unique.filter((each) => !spare.has(each));
  const judged = { ...evidence, findings: [...evidence.findings, ...distinct] };
  if (!detail || !facts.lowers) return judged;
  return withResult(
    judged,
    { name: "assessment", type: "assessment", tier: "oracle" },
    { status: "passed", score: assessment.score, detail, findings: [], settles: false },
  );
}
