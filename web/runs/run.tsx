import type { ReactNode } from "react";
import type { Run, RunSummary } from "../../src/server/schemas/runs.js";
import { RestOfTask, titleOf } from "../evidence/headline.js";
import { baseName, count, duration, sentence } from "../lib/format.js";
import { withoutCommands } from "../lib/plain-words.js";
import { href } from "../lib/route.js";
import { Badge, lookOf } from "../ui/badge.js";
import { Facts, keyed, Prose, Quoted, Section, Time } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";
import { Tile } from "../ui/tile.js";
import { Controls } from "./controls.js";
import { OrgChart } from "./org-chart.js";
import { Timeline } from "./timeline.js";

export function stateOf({ status, stoppedBy }: RunSummary): string {
  return stoppedBy === "paused" ? stoppedBy : status;
}

function Delivery({ run: { status, branch, pullRequest } }: { run: Run }): ReactNode {
  return (
    <>
      {branch && (
        <p className={`notice text ${status === "completed" ? "good" : "plain"}`}>
          Accepted work is on the branch <code>{branch}</code>.{" "}
          {pullRequest?.url && (
            <a href={pullRequest.url} target="_blank" rel="noreferrer">
              Pull request
            </a>
          )}
        </p>
      )}
      {branch && pullRequest?.error && (
        <p className="notice bad text" role="alert">
          The pull request was not opened. {withoutCommands(pullRequest.error)} Once that is mended, an admin
          can try again with Open a pull request.
        </p>
      )}
      {status === "completed" && !branch && <p className="notice plain">No file was changed.</p>}
    </>
  );
}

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
  const title = titleOf(run.task ?? run.chart);
  const output =
    typeof run.output === "string" ? run.output : run.output ? JSON.stringify(run.output, null, 2) : "";
  return (
    <Sheet label="Run">
      <header className="headline">
        <h2>
          <Prose text={title} />
        </h2>
        <p>
          <Badge state={stateOf(run)} />
          <Facts
            items={[
              baseName(run.project),
              `chart ${run.chart}`,
              run.startedBy && `by ${run.startedBy}`,
              run.issue && (
                <a key="issue" href={run.issue} target="_blank" rel="noreferrer">
                  Issue
                </a>
              ),
              run.runtime === "temporal" && "on Temporal",
              <Time key="at" at={run.createdAt} />,
              run.id,
            ]}
          />
        </p>
        <div className="buttons">
          <Controls run={run} />
        </div>
      </header>
      {run.reason && (
        <p className={`notice text ${lookOf(run.status).tone}`}>
          <Prose text={sentence(withoutCommands(run.reason))} />
          {run.stoppedBy === "paused" && run.activity && " The step that is under way finishes first."}
        </p>
      )}
      <Delivery run={run} />
      {keyed(run.warnings).map(([key, warning]) => (
        <p key={key} className="notice warn text">
          <Prose text={warning} />
        </p>
      ))}
      {run.activity && <p className="notice info text">{run.activity}</p>}
      {run.questions
        .filter((question) => question.status === "open")
        .map((question) => (
          <p key={question.id} className="notice warn text">
            <Prose text={sentence(question.reason)} />{" "}
            <a href={href("inbox", question.id)}>Answer in the inbox</a>
          </p>
        ))}
      <RestOfTask task={run.task} />
      <Spend run={run} />
      <Section title="Org chart">
        <OrgChart run={run} />
      </Section>
      <Section title="Timeline">
        <Timeline run={run} />
      </Section>
      {run.status === "completed" && <Quoted title="Output" text={output} />}
    </Sheet>
  );
}
