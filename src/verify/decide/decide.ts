import { type Attempt, decide, type Policy, roundScore } from "../../confidence/index.js";
import { describeExcuse, describeFinding, placeOf } from "../../records/findings.js";
import { describeShown } from "../../records/shown.js";
import type { Finding, Verdict } from "../../records/verdict.js";
import { type Evidence, openFindings } from "../run/evidence.js";

export type Conclusion = Pick<
  Verdict,
  | "action"
  | "reason"
  | "cause"
  | "note"
  | "shown"
  | "unreached"
  | "score"
  | "tier"
  | "checks"
  | "findings"
  | "feedback"
  | "provenance"
>;

/** Work of which nothing was shown is accepted, but not as a proven fix is. */
const UNSHOWN_SCORE = 0.9;
const MAX_LISTED = 20;
const MAX_EXCUSES = 5;
const MAX_FEEDBACK_CHARS = 8000;

function headline(findings: readonly Finding[]): string {
  const first = (findings[0]?.message.split("\n")[0] ?? "").slice(0, 400);
  return findings.length > 1 ? `${first.replace(/\.$/, "")} (and ${findings.length - 1} more).` : first;
}

function feedbackFor(open: readonly Finding[], extra: readonly string[]): string {
  const lines = open.slice(0, MAX_LISTED).map((finding) => `- ${describeFinding(finding)}`);
  if (open.length > MAX_LISTED) lines.push(`- and ${open.length - MAX_LISTED} more.`);
  const text = [lines.join("\n"), ...extra].filter(Boolean).join("\n\n");
  return text.length > MAX_FEEDBACK_CHARS
    ? `${text.slice(0, MAX_FEEDBACK_CHARS)}\n[the rest is left out]`
    : text;
}

/** An excused finding stays in sight, with the words that excused it. */
function excuses(findings: readonly Finding[]): string[] {
  const lines = findings.flatMap((finding) => {
    const place = finding.file ? ` at ${placeOf(finding)}` : "";
    return finding.excusedBy ? `${finding.kind}${place} is ${describeExcuse(finding.excusedBy)}.` : [];
  });
  const rest = lines.length - MAX_EXCUSES;
  return rest > 0 ? [...lines.slice(0, MAX_EXCUSES), `So are ${rest} more.`] : lines;
}

function nothingVouches({ checks }: Evidence): string {
  return checks.some(({ type }) => type === "command")
    ? "No test covers this change, so nothing shows that it works."
    : "No tests were found, so nothing shows that this works. Name a command under `verify` in credence.yaml.";
}

/** From evidence to a decision. The weakest check sets the score; an open doubt leaves none. */
export function decideOn(evidence: Evidence, policy: Policy, attempt: Omit<Attempt, "failed">): Conclusion {
  const { checks, findings, tier } = evidence;
  const faults = openFindings(evidence, "fault");
  const doubts = openFindings(evidence, "doubt");
  const isOverruled = tier === "human" && evidence.settled && faults.length + doubts.length === 0;
  const passes = checks.filter(({ status }) => status === "passed");
  const weakest = passes.toSorted((a, b) => (a.score ?? 1) - (b.score ?? 1))[0];
  const ceiling = evidence.shown === "nothing" ? UNSHOWN_SCORE : 1;
  const isSettled = evidence.settled && doubts.length === 0;
  const score =
    faults.length > 0
      ? 0
      : isSettled
        ? roundScore(isOverruled ? 1 : Math.min(weakest?.score ?? 1, ceiling))
        : null;
  const decision = decide(score, policy, { ...attempt, failed: faults.length > 0 });
  const weakness = `${weakest?.name}: ${weakest?.detail}`;
  const isUnshown = score !== null && score === ceiling && ceiling < 1;
  const hasGaps =
    decision.action === "accept" && (evidence.shown === "nothing" || !!evidence.unreached?.length);

  let reason: string;
  if (faults.length > 0) reason = headline(faults);
  else if (doubts.length > 0) reason = headline(doubts);
  else if (score === null) reason = nothingVouches(evidence);
  else if (decision.action !== "accept")
    reason = `The score is only ${score} (${isUnshown ? "no test reaches the changed code" : weakness}).`;
  else if (isOverruled) reason = `The work was ${passes.at(-1)?.detail}.`;
  else if (passes.every(({ type }) => type === "diff")) reason = "Only prose changed.";
  else reason = passes.length === 1 ? `${weakness}.` : `All ${passes.length} checks that apply passed.`;
  const cause = decision.action === "escalate" && score !== null ? reason : undefined;
  if (cause) reason += ` A person is needed: ${decision.reason}.`;

  const extra = score !== null && faults.length === 0 ? [reason, ...evidence.feedback] : evidence.feedback;
  return {
    action: decision.action,
    reason,
    cause,
    note:
      [
        ...(decision.noted && !isUnshown ? [weakness] : []),
        ...(hasGaps ? [describeShown(evidence)] : []),
        ...checks
          .filter(({ status }) => status === "passed" || status === "skipped")
          .flatMap(({ note }) => note ?? []),
        ...excuses(findings),
      ].join(" ") || null,
    shown: evidence.shown ?? null,
    unreached: evidence.unreached,
    score,
    tier,
    checks,
    findings: findings.toSorted((a, b) => Number(a.severity === "info") - Number(b.severity === "info")),
    feedback: decision.action === "accept" ? "" : feedbackFor([...faults, ...doubts], extra) || reason,
    provenance: checks
      .filter(({ status }) => status !== "skipped")
      .map(({ name, status, detail }) => ({ source: name, detail: `${status}: ${detail}` })),
  };
}
