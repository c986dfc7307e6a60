import type { ReactNode } from "react";
import type { ServerEvent } from "../../src/server/schemas/events.js";
import type { Report } from "../../src/server/schemas/maps.js";
import { count, plural } from "../lib/format.js";
import { Badge, Bar } from "../ui/badge.js";
import { Bullets, Facts, keyed, Prose, Section } from "../ui/parts.js";
import { AnswerCard } from "./answer.js";
import { GAP_KINDS } from "./node-card.js";

const ENDINGS: Readonly<Record<Report["stoppedBy"], string>> = {
  complete: "Complete",
  "kb-limitation": "The documents ran out",
  "loop-cap": "Reached the three-loop cap",
  budget: "Reached the budget",
  "needs-clarification": "Needs a clearer instruction",
  cancelled: "Stopped",
};

function loopName(loop: number | undefined): string {
  return loop === undefined ? "" : loop === 0 ? "First pass" : `Loop ${loop}`;
}

/** Research as it happens. */
export function Progress({ events }: { events: readonly ServerEvent[] }): ReactNode {
  return (
    <div className="stack" role="log">
      <h2>Researching…</h2>
      <ol className="loops">
        {keyed(events).map(([key, { loop, state, message }]) => (
          <li key={key}>
            <strong>{[loopName(loop), state].filter(Boolean).join(" · ")}</strong>
            <span className="muted text">{message}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** The summary is plain text. Its headings and lists are set as such, and a line about a node leads to it. */
function Summary({ text, onSelect }: { text: string; onSelect(node: string): void }): ReactNode {
  return keyed(text.split("\n").filter(Boolean)).map(([key, line]) => {
    const [, bullet, node, rest = ""] = /^(- (?:(n\d+) )?)?(.*)$/s.exec(line) ?? [];
    if (!bullet && line.endsWith(":")) return <h4 key={key}>{line.slice(0, -1)}</h4>;
    return (
      <p key={key} className={bullet && "point"}>
        {node && (
          <button type="button" className="link" onClick={() => onSelect(node)}>
            {node}
          </button>
        )}{" "}
        <Prose text={rest} />
      </p>
    );
  });
}

export function ReportPanel({
  report,
  onSelect,
}: {
  report: Report;
  onSelect(node: string): void;
}): ReactNode {
  return (
    <>
      <header className="stack">
        <h2 className="text">{report.instruction}</h2>
        <p className="chips">
          <Badge state={report.stoppedBy === "complete" ? "completed" : "stopped"}>
            {ENDINGS[report.stoppedBy]}
          </Badge>
          <Facts items={[`${report.completion}% answered`, `${count(report.tokens)} tokens`]} />
        </p>
        <Bar share={report.completion / 100} />
      </header>
      {keyed(report.answers).map(([key, answer]) => (
        <AnswerCard key={key} answer={answer} onSelect={onSelect} />
      ))}
      <Section title="Summary">
        <Summary
          text={report.summary.split("\n").slice(report.answers.length).join("\n")}
          onSelect={onSelect}
        />
        {report.warnings.length > 0 && <Bullets items={report.warnings} />}
      </Section>
      {report.gaps.length > 0 && (
        <Section title="Gaps">
          {keyed(report.gaps).map(([key, gap]) => (
            <div key={key} className="card citation">
              <strong>{gap.question}</strong>
              <p className="muted">
                {GAP_KINDS[gap.kind]}. {gap.reason}
              </p>
              <Bullets items={gap.suggestions} />
            </div>
          ))}
        </Section>
      )}
      {report.loops.length > 0 && (
        <Section title="Loops" aside={`${report.refinements} of 3 refinements`}>
          <ol className="loops">
            {report.loops.map(({ loop, queries, newClaims, gaps }) => (
              <li key={loop}>
                <strong>
                  {loopName(loop)}: {plural(newClaims, "new claim")}, {plural(gaps.length, "gap")}
                </strong>
                <span className="muted text">{queries.join("\n")}</span>
              </li>
            ))}
          </ol>
        </Section>
      )}
    </>
  );
}
