import type { Database, Queries } from "../../platform/store/database.js";
import type { StepInput, StepName, StepOutput, Stop } from "../flow/runtime.js";
import type { Plan } from "../plan.js";
import type { NewEvent } from "../store/events.js";

export type StepEvent = Omit<NewEvent, "step">;

/** What a step may use. */
export interface StepContext {
  db: Database;
  plan: Plan;
  /** Unique among all runs, and the same each time that this step is tried. */
  id: string;
  step: string;
  signal: AbortSignal;
  /** A clone on this machine to work from, in place of one of Credence's own. */
  checkout?: string;
  /** Shows at once that something has begun. */
  announce(event: StepEvent): Promise<void>;
  /** A passing line on what is happening. */
  activity(line: string): void;
  /** Adds to the timeline in the transaction that records the step, and so exactly once. */
  record(event: StepEvent): void;
  /** Does any other write in that transaction. */
  atCommit(write: (tx: Queries) => Promise<unknown>): void;
}

export type StepFunction<Name extends StepName> = (
  context: StepContext,
  input: StepInput<Name>,
) => Promise<StepOutput<Name>>;

/** Thrown by a step that must not go on now. It stays unfinished, and is tried again on `resume`. */
export class Stopped extends Error {
  override readonly name = "Stopped";

  constructor(readonly stop: Stop) {
    super(stop.reason);
  }
}
