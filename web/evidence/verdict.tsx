import type { ReactNode } from "react";
import type { CheckResult, Finding, Verdict } from "../../src/library/verdict.js";
import { describeExcuse, placeOf } from "../../src/records/findings.js";
import { shownAndNote } from "../../src/records/shown.js";
import { duration, score, words } from "../lib/format.js";
import { Badge, lookOf, Mark } from "../ui/badge.js";
import { keyed, Prose, Section } from "../ui/parts.js";
import { AllowButton } from "./allow.js";
import { Proofs } from "./proofs.js";

const SHOWN = {
  fix: ["passed", "Fix shown"],
  exercised: ["note", "Exercised"],
  nothing: ["doubt", "Nothing shown"],
} as const;

export function ShownBadge({ shown }: Pick<Verdict, "shown">): ReactNode {
  return shown && <Badge state={SHOWN[shown][0]}>{SHOWN[shown][1]}</Badge>;
}

function Shown({ verdict }: { verdict: Verdict }): ReactNode {
  const [shown, note] = shownAndNote(verdict);
  const unknown = verdict.checks.some(({ status }) => status === "failed")
    ? "A check failed, so nothing shows that this works."
    : "Whether a test reaches this change is not known.";
  return (
    <Section title="What was shown">
      <p className="text">
        <ShownBadge shown={verdict.shown} />
        {verdict.shown && " "}
        <Prose text={shown || unknown} />
      </p>
      {note && (
        <p className="notice info text">
          <Prose text={note} />
        </p>
      )}
    </Section>
  );
}

export function FindingNote({ finding }: { finding: Finding }): ReactNode {
  const { severity, kind, message, clearedBy } = finding;
  return (
    <div className={`finding-note ${clearedBy ? "plain" : lookOf(severity).tone}`}>
      <strong>
        {words(severity)}: {kind.replaceAll("-", " ")}
        {clearedBy && ` (cleared by ${clearedBy})`}
      </strong>
      <span className="text">
        <Prose text={message} />
      </span>
      <AllowButton finding={finding} />
    </div>
  );
}

function Checks({ checks }: { checks: readonly CheckResult[] }): ReactNode {
  return (
    <ul className="card ruled checks">
      {keyed(checks).map(([key, check]) => (
        <li key={key}>
          <Mark state={check.status} />
          <strong>{check.name}</strong>
          <span className="text muted">
            <Prose text={check.detail} />
          </span>
          <span className="muted figure">{check.durationMs ? duration(check.durationMs) : ""}</span>
        </li>
      ))}
    </ul>
  );
}

function Findings({ findings }: { findings: readonly Finding[] }): ReactNode {
  return (
    <ul className="card ruled findings">
      {keyed(findings).map(([key, finding]) => (
        <li key={key}>
          <Badge state={finding.clearedBy ? "cleared" : finding.severity} />
          <div className="text">
            <p>
              <Prose text={finding.message} />
              {finding.clearedBy && <span className="muted"> (by {finding.clearedBy})</span>}
              {finding.excusedBy && <span className="muted"> ({describeExcuse(finding.excusedBy)})</span>}
            </p>
            <AllowButton finding={finding} />
          </div>
          {finding.file && <code className="muted">{placeOf(finding)}</code>}
        </li>
      ))}
    </ul>
  );
}

/** What the checks found. `brief` leaves out the findings, for when they show in place just below. */
export function Evidence({ verdict, brief }: { verdict: Verdict; brief?: boolean }): ReactNode {
  const outcome =
    verdict.score === null
      ? "no check settled it"
      : `score ${score(verdict.score)}, at the ${verdict.tier} tier`;
  return (
    <>
      <Shown verdict={verdict} />
      <Section title="Checks" aside={outcome}>
        {verdict.checks.length > 0 ? (
          <Checks checks={verdict.checks} />
        ) : (
          <p className="muted">No check ran.</p>
        )}
      </Section>
      {verdict.findings.length > 0 && !brief && (
        <Section title="Findings">
          <Findings findings={verdict.findings} />
        </Section>
      )}
      <Proofs proofs={verdict.proofs} />
    </>
  );
}
