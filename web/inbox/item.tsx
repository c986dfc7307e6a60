import { type ReactNode, useMemo } from "react";
import type { InboxItem } from "../../src/server/schemas/records.js";
import { Diff, inPlainSight } from "../evidence/diff.js";
import { splitDiff } from "../evidence/diff-lines.js";
import { Headline } from "../evidence/headline.js";
import { Evidence } from "../evidence/verdict.js";
import { baseName, score, words } from "../lib/format.js";
import { href } from "../lib/route.js";
import { Badge, lookOf } from "../ui/badge.js";
import { Bullets, keyed, Prose, Quoted, Section, Time } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";

const SOURCES: Readonly<Record<string, string>> = { audit: "Spot check", api: "API", mcp: "MCP" };

export function sourceName(source: string): string {
  return SOURCES[source] ?? words(source);
}

function Attempts({ attempts }: { attempts: NonNullable<InboxItem["attempts"]> }): ReactNode {
  return (
    <Section title="Attempts so far">
      <ol className="card ruled attempts">
        {keyed(attempts).map(([key, tried]) => (
          <li key={key}>
            <Badge state={tried.action} />
            <strong>
              {tried.who} <span className="muted">#{tried.attempt}</span>
            </strong>
            <span className="text muted">
              <Prose text={tried.summary} />
            </span>
            <span className="figure">{score(tried.score)}</span>
          </li>
        ))}
      </ol>
    </Section>
  );
}

/** All that a person needs in order to decide, on one screen. */
export function ItemSheet({ item }: { item: InboxItem }): ReactNode {
  const { answer, verdict, run } = item;
  const files = useMemo(() => splitDiff(item.diff ?? ""), [item.diff]);
  const origin =
    item.source === "run" && run ? <a href={href("runs", run)}>{run}</a> : sourceName(item.source);
  return (
    <Sheet label="Inbox item">
      <Headline
        task={item.task}
        reason={item.reason}
        state={item.status}
        facts={[
          item.project && baseName(item.project),
          item.agent,
          origin,
          <Time key="at" at={item.createdAt} />,
          item.id,
        ]}
      />
      {answer && (
        <p className={`notice text ${lookOf(item.status).tone}`}>
          {words(item.status)} by {answer.by}, <Time at={answer.at} />
          {answer.text && `: ${answer.text}`}
        </p>
      )}
      {item.source === "audit" && !answer && (
        <p className="notice info">
          This work was accepted, and drawn at random. Nothing waits: your answer measures how often the
          checks miss.
        </p>
      )}
      <Quoted title="The agent's last words" text={item.message} />
      {item.questions && item.questions.length > 0 && (
        <Section title="Questions">
          <Bullets items={item.questions} />
        </Section>
      )}
      {verdict && <Evidence verdict={verdict} brief={inPlainSight(verdict.findings, files)} />}
      {files.length > 0 && <Diff files={files} findings={verdict?.findings ?? []} />}
      {item.attempts && item.attempts.length > 0 && <Attempts attempts={item.attempts} />}
      {verdict?.feedback && (
        <details className="muted">
          <summary>The checks' full feedback</summary>
          <pre className="card">{verdict.feedback}</pre>
        </details>
      )}
      {item.place && (
        <p className="muted text">
          The work is in <code>{item.place}</code>.
        </p>
      )}
    </Sheet>
  );
}
