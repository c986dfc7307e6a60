import type { ReactNode } from "react";
import type { CheckResult, Finding, Verdict } from "../../src/library/verdict.js";
import { duration, score, words } from "../lib/format.js";
import { Badge, lookOf, Mark } from "../ui/badge.js";
import { keyed, Prose, Section } from "../ui/parts.js";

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
      {keyed(findings).map(([key, { severity, message, file, line, clearedBy }]) => (
        <li key={key}>
          {clearedBy ? <Badge state="cleared" /> : <Badge state={severity} />}
          <span className="text">
            <Prose text={message} />
            {clearedBy && <span className="muted"> (by {clearedBy})</span>}
          </span>
          {file && <code className="muted">{line === null ? file : `${file}:${line}`}</code>}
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
    </>
  );
}
