import { type ReactNode, useState } from "react";
import type { InboxItem, InboxSummary } from "../../src/server/schemas/records.js";
import { pathOf } from "../lib/api.js";
import { baseName, sentence } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { go, useFirstRow } from "../lib/route.js";
import { useApi, useSettled } from "../lib/use-api.js";
import { useKeys } from "../lib/use-keys.js";
import { Mark } from "../ui/badge.js";
import { Await, Empty, Time } from "../ui/parts.js";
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
    title: sentence(item.reason),
    facts: [
      item.project && baseName(item.project),
      item.agent ?? sourceName(item.source),
      <Time key="at" at={item.createdAt} />,
    ],
  };
}

export function InboxScreen({ id }: { id: string | undefined }): ReactNode {
  const [status, setStatus] = useState("open");
  const [typed, setTyped] = useState("");
  const [page, turn] = useState(0);
  /** Answered here, though the list may not know it yet. */
  const [answered, setAnswered] = useState<readonly string[]>([]);
  const text = useSettled(typed.trim());
  const listPath = pathOf(["inbox"], { status, text, limit: PAGE, offset: page * PAGE });
  const rows = useApi<InboxSummary[]>(listPath, { on: "inbox", keep: true });
  const item = useApi<InboxItem>(id ? pathOf(["inbox", id]) : null, { on: "inbox", id });
  const left = (rows.stale ? [] : (rows.data ?? [])).filter(
    (row) => status !== "open" || !answered.includes(row.id),
  );
  useFirstRow("inbox", id, left[0]?.id);
  useKeys({ "/": () => document.getElementById("inbox-search")?.focus() });

  function moveOn(done: string): void {
    const place = left.findIndex((row) => row.id === done);
    const next = left[place + 1] ?? left[place - 1];
    setAnswered([...answered.slice(-PAGE), done]);
    emit({ type: "inbox", id: done });
    if (status === "open") go(next ? ["inbox", next.id] : ["inbox"], "replace");
  }
  const filter = (set: (value: string) => void, value: string): void => {
    set(value);
    turn(0);
  };
  const filters = (
    <div className="filters">
      <input
        id="inbox-search"
        type="search"
        aria-label="Search the inbox"
        placeholder="Search"
        maxLength={200}
        value={typed}
        onChange={(event) => filter(setTyped, event.target.value)}
      />
      <select aria-label="Status" value={status} onChange={(event) => filter(setStatus, event.target.value)}>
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
              {data.status === "open" && <AnswerBar item={data} onAnswered={moveOn} />}
            </>
          )}
        </Await>
      )}
    </Split>
  );
}
