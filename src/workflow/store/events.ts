import { maskedJson } from "../../platform/secrets.js";
import type { Queries } from "../../platform/store/database.js";
import { readRow, wholeRows } from "../../platform/store/rows.js";
import type { RunEvent } from "../run-types.js";

export type NewEvent = Omit<RunEvent, "seq" | "at">;

export async function appendEvent(db: Queries, run: string, event: NewEvent): Promise<void> {
  const sql = "INSERT INTO run_events (run, at, kind, role, action, body) VALUES (?, ?, ?, ?, ?, ?)";
  await db.run(sql, [run, Date.now(), event.kind, event.role, event.action ?? null, maskedJson(event)]);
}

/** Oldest first. */
export async function listEvents(db: Queries, run: string, after = 0): Promise<RunEvent[]> {
  const sql = "SELECT seq, at, body FROM run_events WHERE run = ? AND seq > ? ORDER BY seq";
  const rows = await db.all<{ seq: number; at: number; body: string }>(sql, [run, after]);
  return wholeRows(rows, ({ seq, at, body }) =>
    readRow(`Event ${seq} of ${run}`, () => ({ seq, at, ...JSON.parse(body) })),
  );
}

export async function lastEventSeq(db: Queries, run: string): Promise<number> {
  return (
    (await db.get<{ seq: number | null }>("SELECT MAX(seq) AS seq FROM run_events WHERE run = ?", [run]))
      ?.seq ?? 0
  );
}
