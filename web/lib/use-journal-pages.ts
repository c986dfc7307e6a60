import { useState } from "react";
import { PAGE, type Paging } from "../ui/split.js";
import { pathOf } from "./api.js";
import { type Loaded, useApi } from "./use-api.js";

/** Pages through a list of journal entries, which goes by `seq` rather than by offset. */
export function useJournalPages<Row extends { seq: number }>(
  list: string,
  query: Record<string, string> = {},
): { rows: Loaded<Row[]>; paging: Paging } {
  const [cursors, setCursors] = useState<number[]>([]);
  const rows = useApi<Row[]>(pathOf([list], { ...query, limit: PAGE, before: cursors.at(-1) }), {
    on: "journal",
    keep: true,
  });
  const turn = (page: number): void => setCursors([...cursors, rows.data?.at(-1)?.seq ?? 0].slice(0, page));
  return { rows, paging: { page: cursors.length, turn } };
}
