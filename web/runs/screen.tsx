import { type ReactNode, useState } from "react";
import type { Run, RunSummary } from "../../src/server/schemas/runs.js";
import { pathOf } from "../lib/api.js";
import { baseName, firstLine } from "../lib/format.js";
import { useFirstRow } from "../lib/route.js";
import { useApi } from "../lib/use-api.js";
import { Mark } from "../ui/badge.js";
import { Opener } from "../ui/opener.js";
import { Await, Empty, Time } from "../ui/parts.js";
import { useSearch } from "../ui/search.js";
import { PAGE, type RowText, Split } from "../ui/split.js";
import { RunSheet, stateOf } from "./run.js";
import { StartDialog } from "./start-dialog.js";

function rowOf(run: RunSummary): RowText {
  return {
    lead: <Mark state={stateOf(run)} />,
    title: firstLine(run.task ?? run.chart),
    facts: [baseName(run.project), stateOf(run), <Time key="at" at={run.createdAt} />],
  };
}

export function RunsScreen({ id }: { id: string | undefined }): ReactNode {
  const [page, turn] = useState(0);
  const { text, box } = useSearch("Search the runs", () => turn(0));
  const rows = useApi<RunSummary[]>(pathOf(["runs"], { text, limit: PAGE, offset: page * PAGE }), {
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
  const empty = text ? (
    <Empty icon="runs" title="No run matches">
      Try other words.
    </Empty>
  ) : (
    <Empty icon="runs" title="No runs yet">
      A run gives a task to a team of agents. Each one's work is checked, sent back, or passed up the chart.
      Start one with New run.
    </Empty>
  );
  return (
    <Split
      screen="runs"
      title="Runs"
      action={action}
      filters={box}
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
