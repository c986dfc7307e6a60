import { Fragment, type ReactNode } from "react";
import type { Assessment, AssessmentRecord } from "../../src/server/schemas/assessment.js";
import { plural, words } from "../lib/format.js";
import { markQuotes } from "../lib/marks.js";
import { lookOf, Mark, type Tone } from "../ui/badge.js";
import { keyed } from "../ui/parts.js";

interface Label {
  step: number;
  quote: string;
  name: string;
  tone: Tone;
  detail?: string;
}

const CALLS = ["command", "edit", "tool"];

export function showStep(step: number): void {
  const row = document.getElementById(`step-${step}`);
  row?.scrollIntoView({ block: "center" });
  row?.focus({ preventScroll: true });
}

function labelsOf({ signals, claims }: Assessment): Label[] {
  return [
    ...claims.map(({ step, text, status, reason }) => ({
      step,
      quote: text,
      name: `${status} claim`,
      tone: lookOf(status).tone,
      detail: reason,
    })),
    ...signals.map(({ step, quote, kind, resolved, detail }): Label => {
      const name = `${kind.replaceAll("-", " ")}${resolved ? ", settled later" : ""}`;
      return { step, quote, name, tone: resolved ? "plain" : "warn", detail };
    }),
  ];
}

function Tags({ labels }: { labels: readonly Label[] }): ReactNode {
  return keyed(labels).map(([key, { name, tone, detail }]) => (
    <span key={key} className={`tag ${tone}`} title={detail}>
      {name}
    </span>
  ));
}

function Marked({ text, labels }: { text: string; labels: readonly Label[] }): ReactNode {
  const { pieces, unplaced } = markQuotes(text, labels);
  return (
    <>
      {pieces.map(({ at, text: part, under, ending }) => (
        <Fragment key={at}>
          {under[0] ? <mark className={under[0].tone}>{part}</mark> : part}
          <Tags labels={ending} />
        </Fragment>
      ))}
      <Tags labels={unplaced} />
    </>
  );
}

/** The steps in order, with each signal and claim marked where it was said. */
export function Transcript({ record: { excerpt, assessment } }: { record: AssessmentRecord }): ReactNode {
  const labels = labelsOf(assessment);
  return (
    <ol className="card transcript">
      {excerpt.map(({ step, kind, text, output, status }, index) => {
        const skipped = step - (excerpt[index - 1]?.step ?? 0) - 1;
        const isEvidence = assessment.claims.some((claim) => claim.evidence === step);
        return (
          <Fragment key={step}>
            {skipped > 0 && <li className="skipped muted">{plural(skipped, "step")} left out</li>}
            <li id={`step-${step}`} className={CALLS.includes(kind) ? "call" : kind} tabIndex={-1}>
              <span className="muted figure">{step}</span>
              <span className="speaker">{words(kind)}</span>
              <div>
                <p className="text">
                  <Marked text={text} labels={labels.filter((label) => label.step === step)} />
                </p>
                {output && (
                  <details open={isEvidence}>
                    <summary>{output.trimEnd().split("\n").at(-1)?.trim().slice(0, 120) || "Output"}</summary>
                    <pre>{output}</pre>
                  </details>
                )}
              </div>
              {status && status !== "unknown" && <Mark state={status} />}
            </li>
          </Fragment>
        );
      })}
    </ol>
  );
}
