import type { Queries } from "../platform/store/database.js";
import type { RunEvent } from "./run-types.js";
import { lastEventSeq, listEvents } from "./store/events.js";
import type { RunRow } from "./store/run-row.js";

export function describeEvent({ kind, step, role, text, action, attempt, score, item }: RunEvent): string {
  const who = [step && `step ${step}`, role].filter(Boolean).join(", ");
  const verdict = kind === "decision" ? `${action} (attempt ${attempt}, score ${score ?? "none"}): ` : "";
  const said = kind === "question" ? `needs a person: credence inbox show ${item}` : text;
  return `${who ? `${who}: ` : ""}${verdict}${said}`;
}

/** Gives a function that reports what has happened in a run since it was last called, whichever process did it. */
export async function follower(
  db: Queries,
  run: string,
  progress: (line: string) => void,
): Promise<(row: RunRow) => Promise<void>> {
  let seen = await lastEventSeq(db, run);
  let shown: string | null = null;
  return async ({ activity }) => {
    for (const event of await listEvents(db, run, seen)) {
      seen = event.seq;
      shown = [event.role, event.text].filter(Boolean).join(": ");
      progress(describeEvent(event));
    }
    if (activity && activity !== shown) progress(activity);
    shown = activity ?? shown;
  };
}
