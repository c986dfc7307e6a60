import type { ReactNode } from "react";
import type { Run } from "../../src/server/schemas/runs.js";
import { count, plural } from "../lib/format.js";
import { Badge, Bar, lookOf } from "../ui/badge.js";
import { Icon } from "../ui/icon.js";

function Reports({ run, to }: { run: Run; to: string | null }): ReactNode {
  const roles = run.roles.filter((role) => role.reportsTo === to);
  if (roles.length === 0) return null;
  return (
    <ul>
      {roles.map(({ name, agent, instances, state, spend }) => (
        <li key={name}>
          <div className={`role ${lookOf(state).tone}`}>
            <div className="spread">
              <strong>
                {name}
                {instances > 1 && ` ×${instances}`}
              </strong>
              <Badge state={state} />
            </div>
            <span className="muted">
              {agent} · {plural(spend.attempts, "attempt")} · {count(spend.tokens)} tokens
            </span>
            <Bar share={spend.tokens / Math.max(1, run.spend.tokens)} />
          </div>
          <Reports run={run} to={name} />
        </li>
      ))}
    </ul>
  );
}

/** Who reports to whom. A person is always at the top, as the last place that work can go. */
export function OrgChart({ run }: { run: Run }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide chart scrolls, and must do so by keyboard.
    <figure className="card org" tabIndex={0} aria-label="Org chart">
      <ul>
        <li>
          <div className={`role person ${run.openQuestions > 0 ? "warn" : "plain"}`}>
            <Icon name="person" />
            <strong>You</strong>
            {run.openQuestions > 0 && <Badge state="waiting">{plural(run.openQuestions, "question")}</Badge>}
          </div>
          <Reports run={run} to={null} />
        </li>
      </ul>
    </figure>
  );
}
