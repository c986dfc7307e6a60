import type { ReactNode } from "react";
import type { AssessmentRecord, AssessmentRow } from "../../src/server/schemas/assessment.js";
import { pathOf } from "../lib/api.js";
import { score } from "../lib/format.js";
import { useFirstRow } from "../lib/route.js";
import { useApi } from "../lib/use-api.js";
import { useJournalPages } from "../lib/use-journal-pages.js";
import { Mark } from "../ui/badge.js";
import { Opener } from "../ui/opener.js";
import { Await, Empty, Time } from "../ui/parts.js";
import { type RowText, Split } from "../ui/split.js";
import { AssessmentSheet } from "./assessment.js";
import { AssessDialog, CheckDialog } from "./dialogs.js";

function rowOf(row: AssessmentRow): RowText {
  return {
    lead: <Mark state={row.action} />,
    title: row.title,
    facts: [score(row.score), row.agent ?? row.format, <Time key="at" at={row.at} />],
  };
}

export function AssessmentScreen({ id }: { id: string | undefined }): ReactNode {
  const { rows, paging } = useJournalPages<AssessmentRow>("assessments");
  const record = useApi<AssessmentRecord>(id ? pathOf(["assessments", id]) : null);
  useFirstRow("assessment", id, rows.data?.[0]?.id);
  const buttons = (
    <div className="filters">
      <Opener label="Assess a transcript" icon="plus">
        {(close) => <AssessDialog close={close} />}
      </Opener>
      <Opener label="Check a task">{(close) => <CheckDialog close={close} />}</Opener>
    </div>
  );
  const empty = (
    <Empty icon="assessment" title="Nothing assessed yet" command="credence assess transcript.jsonl">
      An assessment reads an agent's transcript for doubt, repeated attempts, and claims that its own tool
      calls do not bear out.
    </Empty>
  );
  return (
    <Split
      screen="assessment"
      title="Assessment"
      filters={buttons}
      rows={rows}
      row={rowOf}
      paging={paging}
      selected={id}
      empty={empty}
    >
      {id && <Await of={record}>{(data) => <AssessmentSheet record={data} />}</Await>}
    </Split>
  );
}
