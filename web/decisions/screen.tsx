import type { ReactNode } from "react";
import type { Verdict } from "../../src/library/verdict.js";
import type { Decision, Entry } from "../../src/server/schemas/records.js";
import { call, pathOf } from "../lib/api.js";
import { baseName, firstLine, score, sentence } from "../lib/format.js";
import { go, useFirstRow } from "../lib/route.js";
import { useApi } from "../lib/use-api.js";
import { useJournalPages } from "../lib/use-journal-pages.js";
import { Mark } from "../ui/badge.js";
import { FormDialog } from "../ui/dialog.js";
import { Opener } from "../ui/opener.js";
import { Await, Empty, Time } from "../ui/parts.js";
import { ProjectField } from "../ui/project-select.js";
import { useSearch } from "../ui/search.js";
import { type RowText, Split } from "../ui/split.js";
import { DecisionSheet, FeedbackBar } from "./decision.js";

type Row = Entry<{ verdict: Verdict; task: string | null; role?: string }>;

function rowOf({ body, project, agent, at }: Row): RowText {
  return {
    lead: <Mark state={body.verdict.action} />,
    title: body.task ? firstLine(body.task) : sentence(body.verdict.reason),
    detail: body.task ? sentence(body.verdict.reason) : undefined,
    facts: [
      project && baseName(project),
      body.role ?? agent,
      body.verdict.score !== null && score(body.verdict.score),
      <Time key="at" at={at} />,
    ],
  };
}

function VerifyDialog({ close }: { close(): void }): ReactNode {
  return (
    <FormDialog
      title="Verify the working tree"
      verb="Verify"
      onClose={close}
      onSubmit={async (field, _, signal) => {
        const body = { project: field("project") || undefined, task: field("task") || undefined };
        go(["decisions", (await call<Verdict>("verify", { body, signal })).id]);
      }}
    >
      <label>
        What was asked (optional)
        <textarea name="task" rows={3} />
      </label>
      <ProjectField />
    </FormDialog>
  );
}

export function DecisionsScreen({ id }: { id: string | undefined }): ReactNode {
  const { text, box } = useSearch("Search the decisions", (): void => paging.turn(0));
  const { rows, paging } = useJournalPages<Row>("journal", { kind: "decision", text });
  const entry = useApi<Decision>(id ? pathOf(["decisions", id]) : null, { on: "journal" });
  useFirstRow("decisions", id, rows.data?.[0]?.id);
  const action = (
    <Opener label="Verify" icon="check">
      {(close) => <VerifyDialog close={close} />}
    </Opener>
  );
  const empty = text ? (
    <Empty icon="decisions" title="No decision matches">
      Try other words.
    </Empty>
  ) : (
    <Empty icon="decisions" title="No decisions yet" command="credence verify">
      Each time Credence checks an agent's work, the verdict and its evidence are kept here.
    </Empty>
  );
  return (
    <Split
      screen="decisions"
      title="Decisions"
      action={action}
      filters={box}
      rows={rows}
      row={rowOf}
      paging={paging}
      selected={id}
      empty={empty}
    >
      {id && (
        <Await of={entry}>
          {(data) => (
            <>
              <DecisionSheet decision={data} />
              <FeedbackBar decision={data} />
            </>
          )}
        </Await>
      )}
    </Split>
  );
}
