import type { Limits } from "../platform/budget.js";
import { CredenceError } from "../platform/errors.js";
import type { Database } from "../platform/store/database.js";
import { keepAccepted } from "./accepted.js";
import { flatten } from "./flow/flow-types.js";
import { appendEvent } from "./store/events.js";
import { isOver, NOT_PAUSED, type RunRow, raiseLimits, readRun, updateRun } from "./store/run-row.js";
import { spendOf, TOTAL } from "./store/spend.js";
import { readPlan } from "./store/step-log.js";

function over(id: string, verb: string): CredenceError {
  return new CredenceError("conflict", `${id} is over, and cannot be ${verb}. Start another run.`);
}

/**
 * Lets the steps that are under way finish, and begins no other until `reopenRun`. The accepted work goes on a
 * branch. A run that has stopped stays as it is. Throws `conflict` for one that is over.
 */
export async function pauseRun(db: Database, id: string, by: string): Promise<void> {
  const changes = { stopped_by: "paused", reason: `It was paused by ${by}.` } as const;
  if (await updateRun(db, id, changes, `status <> 'stopped' AND ${NOT_PAUSED}`))
    await appendEvent(db, id, { kind: "note", step: "", role: null, text: `paused by ${by}` });
  else if (isOver(await readRun(db, id))) throw over(id, "paused");
  await keepAccepted(db, id);
}

/** A person's word that a run may go on, with any higher limits. Driving it is `resumeRun`'s job. */
export async function reopenRun(db: Database, row: RunRow, by: string, limits: Limits = {}): Promise<void> {
  await raiseLimits(db, row, limits);
  if (await updateRun(db, row.id, { stopped_by: null, reason: null }, `NOT (${NOT_PAUSED})`))
    await appendEvent(db, row.id, { kind: "note", step: "", role: null, text: `resumed by ${by}` });
}

/** Throws `conflict` for a run that is over, and `limit-too-low` for one that would only stop again. */
export async function assertResumable(db: Database, row: RunRow, limits: Limits = {}): Promise<void> {
  if (isOver(row)) throw over(row.id, "resumed");
  const kind = row.stopped_by;
  if (kind !== "tokens" && kind !== "ms" && kind !== "attempts") return;
  const spent = (await spendOf(db, row.id, TOTAL))[kind];
  // A step's own limit is lifted by any new total, so that total need only leave room.
  const mayBeAStep =
    !JSON.parse(row.lifted).includes(kind) &&
    (await readPlan(db, row.id)).flow.steps
      .flatMap(flatten)
      .some((step) => step.limits?.[kind] !== undefined);
  const floor = mayBeAStep ? spent : Math.max(spent, JSON.parse(row.limits)[kind] ?? 0);
  if ((limits[kind] ?? 0) > floor) return;
  const shown = (kind === "ms" ? floor / 60_000 : floor).toLocaleString("en");
  throw new CredenceError(
    "limit-too-low",
    `${row.id} would stop again. Give \`limits.${kind}\` above ${floor}.`,
    {
      inPage: `The run would stop again. Give a limit above ${shown}.`,
    },
  );
}
