import { type ReactNode, useState } from "react";
import type { PolicyEffect, Tuning } from "../../src/server/schemas/insight.js";
import { call, pathOf } from "../lib/api.js";
import { count, plural, score } from "../lib/format.js";
import { href } from "../lib/route.js";
import { useAction } from "../lib/use-action.js";
import { useApi, useSettled } from "../lib/use-api.js";
import { Await, Problem, Section } from "../ui/parts.js";
import { Comparison, Sliders, useFloors } from "./floors.js";

const LABELS = { accept: "Accept from", retryBelow: "Accept with a note from", escalateBelow: "Retry from" };

function advice({ status, needed, outcomes }: Tuning): string {
  if (status === "proposed")
    return `These thresholds keep misses under 5%, going by ${plural(outcomes, "outcome")}.`;
  if (status === "unreachable") return "No threshold keeps misses under 5%. Only stronger checks can help.";
  return `To promise misses under 5%, Credence needs about ${plural(needed ?? 0, "more outcome")}.`;
}

function Effect({
  effect: { current, proposed, changed, decisions, examples },
}: {
  effect: PolicyEffect;
}): ReactNode {
  if (decisions === 0) return <p className="muted">There are no past decisions to try these on.</p>;
  const actions = ({ accept, retry, escalate }: typeof current): Record<string, number> => ({
    accept,
    retry,
    escalate,
  });
  return (
    <div className="stack">
      <Comparison rows={{ Saved: actions(current), Tried: actions(proposed) }} />
      <p role="status">
        {changed === 0
          ? `None of ${plural(decisions, "past decision")} would change.`
          : `${count(changed)} of ${plural(decisions, "past decision")} would change. Misses: ${current.misses} → ${proposed.misses}. False alarms: ${current.falseAlarms} → ${proposed.falseAlarms}.`}
      </p>
      {examples.length > 0 && (
        <ul className="bullets muted">
          {examples.slice(0, 4).map((example) => (
            <li key={example.id}>
              <a href={href("decisions", example.id)}>{example.id}</a> scored {score(example.score)}:{" "}
              {example.from} → {example.to}
              {example.label && `, and turned out ${example.label}`}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

export function PolicyEditor({ project, since }: { project: string; since: number | undefined }): ReactNode {
  const floors = useFloors("policy", project, LABELS);
  const tried = useSettled(
    floors.shown ? pathOf(["policy", "effect"], { project, since, ...floors.shown }) : null,
  );
  const effect = useApi<PolicyEffect>(tried, { keep: true });
  const [tuning, setTuning] = useState<Tuning>();
  const { busy, error, run } = useAction();
  const suggest = async (): Promise<void> => {
    const found = await call<Tuning>(pathOf(["tune"], { project, since, maxMiss: 0.05 }));
    setTuning(found);
    if (found.proposed) floors.propose(found.proposed);
  };
  return (
    <Section
      title="Thresholds for checked work"
      aside={project ? `in ${project}` : "in the server's own folder"}
    >
      <div className="card pair padded">
        <div className="stack">
          <Sliders floors={floors}>
            <button type="button" disabled={busy} onClick={() => run(suggest)}>
              Suggest
            </button>
          </Sliders>
          <Problem error={error} />
          {tuning && <p className="notice info">{advice(tuning)}</p>}
        </div>
        {floors.shown && <Await of={effect}>{(data) => <Effect effect={data} />}</Await>}
      </div>
    </Section>
  );
}
