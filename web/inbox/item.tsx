import type { ReactNode } from "react";
import type { Decision, InboxItem } from "../../src/server/schemas/records.js";
import { ItemContext } from "../evidence/allow.js";
import { Headline } from "../evidence/headline.js";
import { JudgedWork } from "../evidence/work.js";
import { pathOf } from "../lib/api.js";
import { baseName, score, words } from "../lib/format.js";
import { href } from "../lib/route.js";
import { useApi } from "../lib/use-api.js";
import { Badge, lookOf } from "../ui/badge.js";
import { Bullets, keyed, Prose, Quoted, Section, Time } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";
import { DONE } from "./held.js";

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
  const { answer, held, verdict, run } = item;
  const decision = useApi<Decision>(item.decision && pathOf(["decisions", item.decision])).data;
  const origin = item.source === "run" && run ? <a href={href("runs", run)}>Run</a> : sourceName(item.source);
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
          item.decision && (
            <a key="decision" href={href("decisions", item.decision)}>
              Decision
            </a>
          ),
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
      {held && (
        <p className="notice info text">
          {DONE[held.kind]} by {held.by} just now. Nothing acts on that for a few seconds.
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
      <ItemContext value={item.id}>
        <JudgedWork verdict={verdict} diff={item.diff} excerpts={decision?.excerpts} />
      </ItemContext>
      {item.attempts && item.attempts.length > 0 && <Attempts attempts={item.attempts} />}
      {item.place && (
        <p className="muted text">
          The work is in <code>{item.place}</code>.
        </p>
      )}
    </Sheet>
  );
}
