import type { StepCall, StepOutcome } from "../flow/runtime.js";

/** Running workflows are replayed against these names, so they never change. */
export const WORKFLOW_TYPE = "credenceRun";
export const ANSWERED_SIGNAL = "answered";
export const RESUMED_SIGNAL = "resumed";

export interface Activities {
  step(run: string, call: StepCall): Promise<StepOutcome>;
  /** Marks the run as waiting, and gives those of the items that already have an answer. */
  rest(run: string, items: string[]): Promise<string[]>;
  isAnswered(item: string): Promise<boolean>;
}
