import type { ReactNode } from "react";
import type { AssessmentRow } from "../../src/server/schemas/assessment.js";
import type { Thresholds } from "../../src/server/schemas/insight.js";
import { pathOf } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { useApi } from "../lib/use-api.js";
import { Section } from "../ui/parts.js";
import { Comparison, Sliders, useFloors } from "./floors.js";

const LABELS = { proceed: "Proceed from", note: "Note the doubt from", clarify: "Ask, not halt, from" };

function divide(
  rows: readonly AssessmentRow[],
  { proceed, note, clarify }: Thresholds,
): Record<string, number> {
  const from = (floor: number): number => rows.filter((row) => row.score >= floor).length;
  return {
    proceed: from(proceed),
    note: from(note) - from(proceed),
    clarify: from(clarify) - from(note),
    halt: rows.length - from(clarify),
  };
}

export function AssessmentThresholds({ project }: { project: string }): ReactNode {
  const floors = useFloors("thresholds", project, LABELS);
  const past = useApi<AssessmentRow[]>(pathOf(["assessments"], { project, limit: 200 })).data ?? [];
  const { saved, shown } = floors;
  return (
    <Section
      title="Thresholds for assessments"
      aside={past.length > 0 && `tried on the latest ${plural(past.length, "assessment")}`}
    >
      <div className="card pair padded">
        <Sliders floors={floors} />
        <div className="stack">
          {past.length > 0 && saved.data && shown ? (
            <Comparison rows={{ Saved: divide(past, saved.data), Tried: divide(past, shown) }} />
          ) : (
            <p className="muted">There are no past assessments to try these on.</p>
          )}
        </div>
      </div>
    </Section>
  );
}
