import type { ReactNode } from "react";
import type { Verdict } from "../../src/library/verdict.js";
import type { Outcome } from "../../src/server/schemas/insight.js";
import type { Entry } from "../../src/server/schemas/records.js";
import { Headline } from "../evidence/headline.js";
import { Evidence } from "../evidence/verdict.js";
import { call, pathOf } from "../lib/api.js";
import { baseName, plural, sentence } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { href } from "../lib/route.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { useApi } from "../lib/use-api.js";
import { Problem, Section, Time } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";

export type Decision = Entry<{ verdict: Verdict; source: string; task: string | null; attempt: number }>;

const FILES_SHOWN = 100;

export function DecisionSheet({
  decision: { body, project, agent, run, at, id },
}: {
  decision: Decision;
}): ReactNode {
  const { verdict } = body;
  const origin = body.source === "run" && run ? <a href={href("runs", run)}>{run}</a> : body.source;
  return (
    <Sheet label="Decision">
      <Headline
        task={body.task}
        reason={verdict.reason}
        state={verdict.action}
        facts={[
          project && baseName(project),
          agent,
          origin,
          `attempt ${body.attempt}`,
          <Time key="at" at={at} />,
          id,
        ]}
      />
      {verdict.note && <p className="notice info text">{verdict.note}</p>}
      <Evidence verdict={verdict} />
      {verdict.feedback && (
        <Section title="Feedback for the agent">
          <pre className="card">{verdict.feedback}</pre>
        </Section>
      )}
      {verdict.files.length > 0 && (
        <Section
          title="Changed"
          aside={`${plural(verdict.files.length, "file")}, tree ${verdict.tree.slice(0, 10)}`}
        >
          <pre className="card">
            {verdict.files.slice(0, FILES_SHOWN).join("\n")}
            {verdict.files.length > FILES_SHOWN && "\n…"}
          </pre>
        </Section>
      )}
    </Sheet>
  );
}

export function FeedbackBar({ id }: { id: string }): ReactNode {
  const outcomes = useApi<Entry<Outcome>[]>(pathOf(["journal"], { kind: "outcome", lookup: id, limit: 1 }), {
    on: "journal",
  });
  const latest = outcomes.data?.[0]?.body;
  const { busy, error, run } = useAction();
  const may = useMay("judge");
  const say = (label: string): void =>
    run(() => call("feedback", { body: { id, label } }).then(() => emit({ type: "journal" })));
  return (
    <div className="action-bar">
      <Problem error={error} />
      <span className="grow muted">
        {latest?.label
          ? `It turned out ${latest.label}, says ${latest.by}.`
          : "How did this work turn out? Outcomes tune the thresholds."}
      </span>
      {may &&
        (["good", "bad"] as const).map((label) => (
          <button
            key={label}
            type="button"
            disabled={busy}
            aria-pressed={latest?.label === label}
            onClick={() => say(label)}
          >
            {sentence(label)}
          </button>
        ))}
    </div>
  );
}
