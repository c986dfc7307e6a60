import { type ReactNode, useState } from "react";
import type { InboxItem, InboxSummary } from "../../src/server/schemas/records.js";
import { pathOf } from "../lib/api.js";
import { baseName, firstLine, sentence } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { go, useFirstRow } from "../lib/route.js";
import { useApi } from "../lib/use-api.js";
import { Mark } from "../ui/badge.js";
import { Await, Empty, Time } from "../ui/parts.js";
import { useSearch } from "../ui/search.js";
import { PAGE, type RowText, Split } from "../ui/split.js";
import { AnswerBar } from "./answer-bar.js";
import { ItemSheet, sourceName } from "./item.js";

const STATUSES = ["open", "approved", "rejected", "guided", "closed", "all"] as const;

function Urgency({ value }: { value: number }): ReactNode {
  const level = value >= 0.6 ? "high" : value >= 0.3 ? "medium" : "low";
  return (
    <span
      className={`urgency ${level}`}
      role="img"
      aria-label={`${level} urgency`}
      title={`${sentence(level)} urgency`}
    >
      <i />
      <i />
      <i />
    </span>
  );
}

function rowOf(item: InboxSummary): RowText {
  return {
    lead: item.status === "open" ? <Urgency value={item.urgency} /> : <Mark state={item.status} />,
    title: item.task ? firstLine(item.task) : sentence(item.reason),
    detail: item.task && sentence(item.reason),
    facts: [
      item.project && baseName(item.project),
      item.answer?.by ?? item.agent ?? sourceName(item.source),
      <Time key="at" at={item.createdAt} />,
    ],
  };
}

export function InboxScreen({ id }: { id: string | undefined }): ReactNode {
  const [chosen, setStatus] = useState<string>();
  const [page, turn] = useState(0);
  const { text, box } = useSearch("Search the inbox", () => turn(0));
  // Whoever searches for a person is looking for what they answered.
  const status = chosen ?? (text ? "all" : "open");
  const query = {
    status,
    text,
    held: status === "open" ? "false" : undefined,
    limit: PAGE,
    offset: page * PAGE,
  };
  const rows = useApi<InboxSummary[]>(pathOf(["inbox"], query), { on: "inbox", keep: true });
  const item = useApi<InboxItem>(id ? pathOf(["inbox", id]) : null, { on: "inbox", id });
  /** Those of a list that were answered here, until it is read again. */
  const [done, setDone] = useState<{ of?: InboxSummary[]; ids: string[] }>({ ids: [] });
  const answered = done.of === rows.data ? done.ids : [];
  const left = (rows.stale ? [] : (rows.data ?? [])).filter(
    (row) => status !== "open" || !answered.includes(row.id),
  );
  useFirstRow("inbox", id, left[0]?.id);

  function moveOn(from: string): void {
    const place = left.findIndex((row) => row.id === from);
    const next = left[place + 1] ?? left[place - 1];
    setDone({ of: rows.data, ids: [...answered, from] });
    emit({ type: "inbox", id: from });
    if (status === "open") go(next ? ["inbox", next.id] : ["inbox"], "replace");
  }
  const filters = (
    <div className="filters">
      {box}
      <select
        aria-label="Status"
        value={status}
        onChange={(event) => {
          setStatus(event.target.value);
          turn(0);
        }}
      >
        {STATUSES.map((each) => (
          <option key={each} value={each}>
            {sentence(each)}
          </option>
        ))}
      </select>
    </div>
  );
  const empty =
    status === "open" && !text ? (
      <Empty icon="check" title="Nothing needs you" command="credence init">
        Work comes here only when no check and no retry can settle it. To have an agent's work checked, run
        this in its repository.
      </Empty>
    ) : (
      <Empty icon="inbox" title="No item matches">
        Try other words, or another status.
      </Empty>
    );
  return (
    <Split
      screen="inbox"
      title="Inbox"
      filters={filters}
      rows={rows}
      row={rowOf}
      paging={{ page, turn }}
      selected={id}
      empty={empty}
    >
      {id && (
        <Await of={item}>
          {(data) => (
            <>
              <ItemSheet item={data} />
              {data.status === "open" && !data.held && <AnswerBar item={data} onAnswered={moveOn} />}
            </>
          )}
        </Await>
      )}
    </Split>
  );
}
