import { type ReactNode, useState } from "react";
import type { Run, RunSummary } from "../../src/server/schemas/runs.js";
import { pathOf } from "../lib/api.js";
import { baseName } from "../lib/format.js";
import { useFirstRow } from "../lib/route.js";
import { useApi } from "../lib/use-api.js";
import { Mark } from "../ui/badge.js";
import { Opener } from "../ui/opener.js";
import { Await, Empty, Time } from "../ui/parts.js";
import { PAGE, type RowText, Split } from "../ui/split.js";
import { StartDialog } from "./dialogs.js";
import { RunSheet } from "./run.js";

function rowOf(run: RunSummary): RowText {
  return {
    lead: <Mark state={run.status} />,
    title: run.task?.slice(0, 200) ?? run.chart,
    facts: [baseName(run.project), run.status, <Time key="at" at={run.createdAt} />],
  };
}

export function RunsScreen({ id }: { id: string | undefined }): ReactNode {
  const [page, turn] = useState(0);
  const rows = useApi<RunSummary[]>(pathOf(["runs"], { limit: PAGE, offset: page * PAGE }), {
    on: "run",
    keep: true,
  });
  const run = useApi<Run>(id ? pathOf(["runs", id]) : null, { on: "run", id });
  useFirstRow("runs", id, rows.data?.[0]?.id);
  const action = (
    <Opener label="New run" icon="plus">
      {(close) => <StartDialog close={close} />}
    </Opener>
  );
  const empty = (
    <Empty icon="runs" title="No runs yet" command="credence run chart.yaml --input task=…">
      A run gives a task to a team of agents. Each one's work is checked, sent back, or passed up the chart.
    </Empty>
  );
  return (
    <Split
      screen="runs"
      title="Runs"
      action={action}
      rows={rows}
      row={rowOf}
      paging={{ page, turn }}
      selected={id}
      empty={empty}
    >
      {id && <Await of={run}>{(data) => <RunSheet run={data} />}</Await>}
    </Split>
  );
}
