import type { ReactNode } from "react";
import type { Job } from "../../src/server/schemas/jobs.js";
import type { Report } from "../../src/server/schemas/maps.js";
import { count, plural } from "../lib/format.js";
import { href } from "../lib/route.js";
import { Badge } from "../ui/badge.js";
import { Facts, keyed, Prose, Section } from "../ui/parts.js";
import { inPageWords } from "./advice.js";
import { usePlace } from "./place.js";

/** Endings that leave the result partial. The answers speak for the others. */
const CUT_SHORT: Partial<Record<Report["stoppedBy"], string>> = {
  "loop-cap": "Reached the three-loop cap",
  budget: "Reached the budget",
  cancelled: "Stopped early",
};

function loopName(loop: number | null): string {
  return loop === null ? "" : loop === 0 ? "First pass" : `Loop ${loop}`;
}

/** Research as it happens. */
export function Progress({ job }: { job: Job }): ReactNode {
  return (
    <div className="stack answers" role="log">
      <h2>Researching…</h2>
      <ol className="loops">
        {keyed(job.progress).map(([key, { loop, role, message }]) => (
          <li key={key}>
            <strong>{[loopName(loop), role].filter(Boolean).join(" · ")}</strong>
            <span className="muted text">{inPageWords(message)}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** The summary is plain text. Its headings and lists are set as such, and a line about a node leads to it. */
function Summary({ text, onSelect }: { text: string; onSelect(node: string): void }): ReactNode {
  return keyed(text.split("\n").filter(Boolean)).map(([key, line]) => {
    const isPoint = line.startsWith("- ");
    if (!isPoint && line.endsWith(":")) return <h4 key={key}>{line.slice(0, -1)}</h4>;
    return (
      <p key={key} className={isPoint ? "point" : undefined}>
        {keyed(line.slice(isPoint ? 2 : 0).split(/\b(n\d+)\b/)).map(([at, part]) =>
          at % 2 === 0 ? (
            <Prose key={at} text={part} />
          ) : (
            <button key={at} type="button" className="link" onClick={() => onSelect(part)}>
              {part}
            </button>
          ),
        )}
      </p>
    );
  });
}

export function ReportHeading({ report }: { report: Report }): ReactNode {
  const { answers, completion, stoppedBy, level, warnings } = report;
  const { route } = usePlace();
  const answered = answers.filter(({ status }) => status === "answered").length;
  return (
    <header className="stack">
      <h2 className="chips">
        {answers.length > 0
          ? `${answered} of ${plural(answers.length, "question")} answered`
          : report.instruction}
        {CUT_SHORT[stoppedBy] && <Badge state="stopped">{CUT_SHORT[stoppedBy]}</Badge>}
      </h2>
      <Facts
        items={[
          `Completion ${completion} of 100`,
          level === 1 && (
            <>
              matched by words alone: <a href={href(...route("documents"))}>the models</a> do better
            </>
          ),
        ]}
      />
      {warnings.map((warning) => (
        <p key={warning} className="notice warn">
          {inPageWords(warning)}
        </p>
      ))}
    </header>
  );
}

export function ReportSummary({
  report,
  onSelect,
}: {
  report: Report;
  onSelect(node: string): void;
}): ReactNode {
  return (
    <>
      <Section title="Summary" aside={`${count(report.tokens)} tokens`}>
        <Summary
          text={inPageWords(report.summary.split("\n").slice(report.answers.length).join("\n"))}
          onSelect={onSelect}
        />
      </Section>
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
