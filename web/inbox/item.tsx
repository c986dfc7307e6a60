import { type ReactNode, useMemo } from "react";
import type { InboxItem } from "../../src/server/schemas/records.js";
import { Diff, inPlainSight } from "../evidence/diff.js";
import { splitDiff } from "../evidence/diff-lines.js";
import { Evidence } from "../evidence/verdict.js";
import { baseName, score, sentence, words } from "../lib/format.js";
import { href } from "../lib/route.js";
import { Badge, lookOf } from "../ui/badge.js";
import { Bullets, Facts, keyed, Prose, Quoted, Section, Time } from "../ui/parts.js";
import { Sheet, TITLE_CHARS } from "../ui/split.js";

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
  // A short task makes the best title, and the reason then stands just below it.
  const title = item.task && item.task.length <= TITLE_CHARS ? item.task : undefined;
  const origin =
    item.source === "run" && run ? <a href={href("runs", run)}>{run}</a> : sourceName(item.source);
  return (
    <Sheet label="Inbox item">
      <header className="headline">
        <h2>
          <Prose text={title ?? sentence(item.reason)} />
        </h2>
        <p>
          <Badge state={item.status} />
          <Facts
            items={[
              item.project && baseName(item.project),
              item.agent,
              origin,
              <Time key="at" at={item.createdAt} />,
              item.id,
            ]}
          />
        </p>
      </header>
      {title && (
        <p className="reason text">
          <Prose text={sentence(item.reason)} />
        </p>
      )}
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
      {!title && <Quoted title="Task" text={item.task} />}
      <Quoted title="The agent's last words" text={item.message} />
      {item.questions && item.questions.length > 0 && (
        <Section title="Questions">
          <Bullets items={item.questions} />
        </Section>
      )}
      {verdict && <Evidence verdict={verdict} brief={inPlainSight(verdict.findings, files)} />}
      {files.length > 0 && <Diff files={files} findings={verdict?.findings ?? []} />}
      {item.attempts && item.attempts.length > 0 && <Attempts attempts={item.attempts} />}
      {item.place && (
        <p className="muted text">
          The work is in <code>{item.place}</code>.
        </p>
      )}
    </Sheet>
  );
}
