import type { ReactNode } from "react";
import type { Run } from "../../src/server/schemas/runs.js";
import { ShownBadge } from "../evidence/verdict.js";
import { duration, score } from "../lib/format.js";
import { href } from "../lib/route.js";
import { Badge, Mark } from "../ui/badge.js";
import { keyed, Prose } from "../ui/parts.js";

const OUTCOMES = { accept: "accepted", retry: "sent back", escalate: "passed up" } as const;

export function Timeline({ run }: { run: Run }): ReactNode {
  // A decision lists its checks, so "checking" is only of interest while it is the latest news.
  const events = run.timeline.filter((event) => event.kind !== "checking" || event === run.timeline.at(-1));
  if (events.length === 0) return <p className="muted">Nothing has happened yet.</p>;
  return (
    <ol className="timeline">
      {events.map((event) => (
        <li key={event.seq} className={event.kind}>
          <time className="muted figure" title={new Date(event.at).toLocaleString()}>
            +{duration(Math.max(0, event.at - run.createdAt))}
          </time>
          <Mark state={event.action ?? event.kind} />
          <div>
            <p className="text">
              {event.role && (
                <strong>
                  {event.role}
                  {event.action && `, ${OUTCOMES[event.action]}`}:{" "}
                </strong>
              )}
              <Prose text={event.kind === "question" ? "needs a person." : event.text} />{" "}
              {event.item && <a href={href("inbox", event.item)}>Inbox item</a>}
            </p>
            {event.action && (
              <p className="chips">
                {keyed(event.checks ?? []).map(([key, check]) => (
                  <Badge key={key} state={check.status}>
                    {check.name} {check.status}
                  </Badge>
                ))}
                <ShownBadge shown={event.shown} />
                {typeof event.score === "number" && <span className="muted">score {score(event.score)}</span>}
                {event.verdict && <a href={href("decisions", event.verdict)}>Evidence</a>}
              </p>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
