import type { ReactNode } from "react";
import type { Assessment, AssessmentRecord } from "../../src/server/schemas/assessment.js";
import { baseName, plural, score, words } from "../lib/format.js";
import { Badge, Bar, lookOf, type Tone } from "../ui/badge.js";
import { Facts, keyed, Prose, Section, Time } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";
import { showStep, Transcript } from "./transcript.js";

const DIMENSIONS = {
  requirements: "Requirements",
  approach: "Approach",
  knowledge: "Domain knowledge",
  success: "Likely success",
} as const;

type Scored = Assessment["dimensions"]["success"];

function Dimension({ title, value, tone }: { title: string; value: Scored; tone: Tone }): ReactNode {
  const firstOfKind = value.signals.filter(
    (signal, index, all) => all.findIndex(({ kind }) => kind === signal.kind) === index,
  );
  return (
    <li className="card dimension">
      <div className="spread">
        <strong>{title}</strong>
        <span className="value">{score(value.score)}</span>
      </div>
      <Bar share={value.score} tone={tone} />
      <p className="text">
        <Prose text={value.recommendation || "Nothing to do"} />
      </p>
      {value.notes.length > 0 && (
        <p className="muted text">
          <Prose text={value.notes.join(" ")} />
        </p>
      )}
      <p className="chips">
        {firstOfKind.map(({ kind, step }) => (
          <button key={kind} type="button" className="chip" onClick={() => showStep(step)}>
            {words(kind)} ×{value.signals.filter((signal) => signal.kind === kind).length}
          </button>
        ))}
      </p>
    </li>
  );
}

function Claims({ claims }: { claims: Assessment["claims"] }): ReactNode {
  return (
    <Section title="Claims" aside="held against the agent's own tool calls">
      <ul className="card ruled findings">
        {keyed(claims).map(([key, claim]) => (
          <li key={key}>
            <Badge state={claim.status} />
            <span className="text">
              <Prose text={claim.text} />{" "}
              <span className="muted">
                <Prose text={claim.reason} />
              </span>
            </span>
            <button type="button" className="link" onClick={() => showStep(claim.evidence ?? claim.step)}>
              Step {claim.evidence ?? claim.step}
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function AssessmentSheet({ record }: { record: AssessmentRecord }): ReactNode {
  const { assessment } = record;
  const { tone } = lookOf(assessment.action);
  const weakest = Math.min(...Object.values(assessment.dimensions).map((each) => each.score));
  return (
    <Sheet label="Assessment of a transcript">
      <header className="headline">
        <h2>
          <Prose text={record.title} />
        </h2>
        <p>
          <Badge state={assessment.action} />
          <Facts
            items={[
              record.project && baseName(record.project),
              record.format,
              assessment.verified ? "verified by a check" : "not verified by a check",
              <Time key="at" at={record.at} />,
            ]}
          />
        </p>
        <div className={`big-score ${tone}`}>
          <strong>{score(assessment.score)}</strong>
          {words(assessment.level)}
        </div>
      </header>
      {keyed([assessment.checkpoint ?? [], assessment.warnings].flat()).map(([key, text]) => (
        <p key={key} className={`notice text ${tone === "good" ? "info" : tone}`}>
          <Prose text={text} />
        </p>
      ))}
      <Section title="Dimensions">
        <ul className="dimensions">
          {(Object.keys(DIMENSIONS) as (keyof typeof DIMENSIONS)[]).map((name) => (
            <Dimension
              key={name}
              title={DIMENSIONS[name]}
              value={assessment.dimensions[name]}
              tone={assessment.dimensions[name].score === weakest ? tone : "info"}
            />
          ))}
        </ul>
      </Section>
      {assessment.claims.length > 0 && <Claims claims={assessment.claims} />}
      <Section
        title="Transcript"
        aside={`${plural(record.steps, "step")}, ${plural(assessment.signals.length, "signal")}`}
      >
        <Transcript record={record} />
      </Section>
    </Sheet>
  );
}
