import type { ReactNode } from "react";
import type { Run } from "../../src/server/schemas/runs.js";
import { baseName, count, duration, sentence } from "../lib/format.js";
import { href } from "../lib/route.js";
import { Badge, lookOf } from "../ui/badge.js";
import { Opener } from "../ui/opener.js";
import { Facts, Prose, Quoted, Section, Time } from "../ui/parts.js";
import { Sheet, TITLE_CHARS } from "../ui/split.js";
import { Tile } from "../ui/tile.js";
import { CancelDialog, ResumeDialog } from "./dialogs.js";
import { OrgChart } from "./org-chart.js";
import { Timeline } from "./timeline.js";

function Spend({ run: { spend, limits, decisions } }: { run: Run }): ReactNode {
  const of = (limit: number | undefined, show: (value: number) => string): string =>
    limit ? `of ${show(limit)}` : "no limit";
  const taking = (action: string): number =>
    decisions.filter((decision) => decision.action === action).length;
  return (
    <dl className="tiles">
      <Tile
        label="Tokens"
        value={`${spend.estimated > 0 ? "≈ " : ""}${count(spend.tokens)}`}
        note={of(limits.tokens, count)}
      />
      <Tile label="Time" value={duration(spend.ms)} note={of(limits.ms, duration)} />
      <Tile label="Attempts" value={count(spend.attempts)} note={of(limits.attempts, count)} />
      <Tile label="Sent back" value={count(taking("retry"))} note={`and ${taking("escalate")} passed up`} />
    </dl>
  );
}

export function RunSheet({ run }: { run: Run }): ReactNode {
  const title = run.task ?? run.chart;
  const over = run.status === "completed" || run.status === "failed" || run.stoppedBy === "cancelled";
  const output =
    typeof run.output === "string" ? run.output : run.output ? JSON.stringify(run.output, null, 2) : "";
  return (
    <Sheet label="Run">
      <header className="headline">
        <h2>
          <Prose text={title.length > TITLE_CHARS ? `${title.slice(0, TITLE_CHARS)}…` : title} />
        </h2>
        <p>
          <Badge state={run.status} />
          <Facts
            items={[
              baseName(run.project),
              `chart ${run.chart}`,
              run.runtime === "temporal" && "on Temporal",
              <Time key="at" at={run.createdAt} />,
              run.id,
            ]}
          />
        </p>
        {!over && (
          <div className="buttons">
            {run.status !== "running" && run.openQuestions === 0 && (
              <Opener label="Resume" icon="play" needs="judge">
                {(close) => <ResumeDialog run={run} close={close} />}
              </Opener>
            )}
            <Opener label="Stop" needs="judge">
              {(close) => <CancelDialog run={run} close={close} />}
            </Opener>
          </div>
        )}
      </header>
      {run.reason && (
        <p className={`notice text ${lookOf(run.status).tone}`}>
          <Prose text={sentence(run.reason)} />
        </p>
      )}
      {run.status === "running" && run.activity && <p className="notice info text">{run.activity}</p>}
      {run.questions
        .filter((question) => question.status === "open")
        .map((question) => (
          <p key={question.id} className="notice warn text">
            <Prose text={sentence(question.reason)} />{" "}
            <a href={href("inbox", question.id)}>Answer in the inbox</a>
          </p>
        ))}
      {title.length > TITLE_CHARS && <Quoted title="Task" text={title} />}
      <Spend run={run} />
      <Section title="Org chart">
        <OrgChart run={run} />
      </Section>
      <Section title="Timeline">
        <Timeline run={run} />
      </Section>
      {run.status === "completed" && <Quoted title="Output" text={output} />}
      {run.branch && (
        <p className="muted text">
          Accepted work is on the branch <code>{run.branch}</code>.
        </p>
      )}
    </Sheet>
  );
}
