import type { ReactNode } from "react";
import { firstLine, sentence } from "../lib/format.js";
import { Badge } from "../ui/badge.js";
import { Facts, Prose, Quoted } from "../ui/parts.js";
import { TITLE_CHARS } from "../ui/split.js";

interface Props {
  task: string | null | undefined;
  reason: string;
  state: string;
  facts: ReactNode[];
}

export function titleOf(task: string): string {
  const line = firstLine(task);
  return line.length > TITLE_CHARS ? `${line.slice(0, TITLE_CHARS)}…` : line;
}

/** All of a task that its title does not show. */
export function RestOfTask({ task }: Pick<Props, "task">): ReactNode {
  const whole = task?.trim() ?? "";
  const title = titleOf(whole);
  return <Quoted title="Task" text={whole.startsWith(title) ? whole.slice(title.length).trim() : whole} />;
}

/** What the work was for, and why it stands as it does. The task makes the best title; failing that, the reason. */
export function Headline({ task, reason, state, facts }: Props): ReactNode {
  const title = task ? titleOf(task) : undefined;
  return (
    <>
      <header className="headline">
        <h2>
          <Prose text={title ?? sentence(reason)} />
        </h2>
        <p>
          <Badge state={state} />
          <Facts items={facts} />
        </p>
      </header>
      {title && (
        <p className="reason text">
          <Prose text={sentence(reason)} />
        </p>
      )}
      <RestOfTask task={task} />
    </>
  );
}
