import type { ReactNode } from "react";
import type { Decision } from "../../src/server/schemas/records.js";
import { Headline } from "../evidence/headline.js";
import { JudgedWork } from "../evidence/work.js";
import { call } from "../lib/api.js";
import { baseName, plural, sentence } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { href } from "../lib/route.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { lookOf } from "../ui/badge.js";
import { keyed, Problem, Section, Time } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";

const FILES_SHOWN = 100;
const HOW: Readonly<Record<string, string>> = { feedback: "said so", revert: "reverted it" };

function Outcomes({ decision: { items, outcomes } }: { decision: Decision }): ReactNode {
  const unanswered = items.filter(({ id }) => !outcomes.some(({ item }) => item === id));
  return (
    <>
      {unanswered.map(({ id, answer }) => (
        <p key={id} className={`notice text ${answer ? "plain" : "warn"}`}>
          {answer ? `The question was withdrawn. ${answer.text ?? ""}` : "This waits for a person."}{" "}
          <a href={href("inbox", id)}>Inbox item</a>
        </p>
      ))}
      {keyed(outcomes).map(([key, { label, source, by, text, at, item }]) => (
        <p key={key} className={`notice text ${lookOf(label ?? "").tone}`}>
          <strong>{label ? `Outcome: ${label}.` : "The revert was undone."}</strong> {by}{" "}
          {label && (HOW[source] ?? `${items.find(({ id }) => id === item)?.status} it`)}, <Time at={at} />
          {text ? `: ${text}` : "."} {item && <a href={href("inbox", item)}>Inbox item</a>}
        </p>
      ))}
    </>
  );
}

export function DecisionSheet({ decision }: { decision: Decision }): ReactNode {
  const { verdict, project, role, agent, source, run, diff } = decision;
  return (
    <Sheet label="Decision">
      <Headline
        task={decision.task}
        reason={(source === "run" && verdict.cause) || verdict.reason}
        state={verdict.action}
        facts={[
          project && baseName(project),
          [...new Set([role, agent])].filter(Boolean).join(", "),
          source === "run" && run ? (
            <a key="run" href={href("runs", run)}>
              Run
            </a>
          ) : (
            source
          ),
          `attempt ${decision.attempt}`,
          <Time key="at" at={decision.at} />,
          decision.id,
        ]}
      />
      <Outcomes decision={decision} />
      <JudgedWork verdict={verdict} diff={diff} excerpts={decision.excerpts} />
      {diff === null && verdict.files.length > 0 && (
        <Section
          title="Changed"
          aside={`${plural(verdict.files.length, "file")}; this server cannot read the diff`}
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

export function FeedbackBar({ decision: { id, outcomes, label: last } }: { decision: Decision }): ReactNode {
  const latest = outcomes.findLast(({ label }) => label === last);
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
