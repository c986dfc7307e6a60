import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../../platform/errors.js";
import { maskedJson, maskSecrets } from "../../platform/secrets.js";
import type { Database, Queries } from "../../platform/store/database.js";
import type { StepCall, StepName, StepOutcome, Stop } from "../flow/runtime.js";
import type { Plan } from "../plan.js";
import { appendEvent } from "../store/events.js";
import { isOver, NOT_PAUSED, readRun, updateRun } from "../store/run-row.js";
import { readStep, writeStep } from "../store/step-log.js";
import { type StepContext, Stopped } from "./context.js";
import { STEPS, type StepTable } from "./step-table.js";

const ACTIVITY_INTERVAL_MS = 500;
const COMMIT_TRIES = 5;

export interface Performer {
  db: Database;
  plan: Plan;
  signal: AbortSignal;
  checkout?: string;
  /** Runs in the transaction that records a step, and throws if this process may no longer do so. */
  fence?: (tx: Queries) => Promise<void>;
  /** Default `STEPS`. */
  steps?: StepTable;
}

/** An agent's turn costs far more than waiting for a store that is restarting. */
async function patiently<T>(commit: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await commit();
    } catch (error) {
      if (attempt === COMMIT_TRIES || !/^store-(?:unavailable|busy)$/.test(codeOf(error) ?? "")) throw error;
      await sleep(200 * attempt);
    }
  }
}

/**
 * Runs a step, unless the store has its output already. The output, the step's events and its spend are
 * recorded in one transaction. Both runtimes do all their work through this. Throws what the step throws.
 */
export async function performStep<Name extends StepName>(
  { db, plan, signal, checkout, fence, steps = STEPS }: Performer,
  { key, step, name, input }: StepCall<Name>,
): Promise<StepOutcome<Name>> {
  const { run } = plan.flow;
  const recorded = await readStep(db, run, key);
  if (recorded !== undefined) return { output: JSON.parse(recorded) };
  signal.throwIfAborted();
  const begun = await updateRun(db, run, { status: "running", stopped_by: null, reason: null }, NOT_PAUSED);
  if (!begun && isOver(await readRun(db, run)))
    return { stop: { by: "cancelled", reason: "The run is over." } };
  if (!begun && name !== "finish") return { stop: { by: "paused", reason: "The run is paused." } };

  const writes: ((tx: Queries) => Promise<unknown>)[] = [];
  let shownAt = 0;
  const context: StepContext = {
    db,
    plan,
    id: `${run}/${key}`,
    step,
    signal,
    checkout,
    async announce(event) {
      shownAt = Date.now();
      await appendEvent(db, run, { ...event, step });
      await updateRun(db, run, { activity: [event.role, event.text].filter(Boolean).join(": ") });
    },
    activity(line) {
      if (Date.now() - shownAt < ACTIVITY_INTERVAL_MS) return;
      shownAt = Date.now();
      updateRun(db, run, { activity: maskSecrets(line).slice(0, 200) }).catch(() => {});
    },
    record: (event) => writes.push((tx) => appendEvent(tx, run, { ...event, step })),
    atCommit: (write) => writes.push(write),
  };
  let json: string;
  try {
    json = maskedJson(await steps[name](context, input));
  } catch (error) {
    if (error instanceof Stopped) return { stop: error.stop };
    throw error;
  }
  const stored = await patiently(() =>
    db.transaction(async (tx) => {
      await fence?.(tx);
      // A run that stopped finishes again when it is resumed, so that step is never recorded.
      if (name !== "finish" && !(await writeStep(tx, run, key, json))) return readStep(tx, run, key);
      await updateRun(tx, run, { activity: null });
      for (const write of writes) await write(tx);
      return json;
    }, `spend:${run}`),
  );
  return name === "park" ? { stop: input as Stop } : { output: JSON.parse(stored ?? json) };
}
