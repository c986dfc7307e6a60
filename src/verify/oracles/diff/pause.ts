import { setImmediate } from "node:timers/promises";

const SLICE_MS = 50;

export type Pause = () => Promise<void>;

/** Long loops await this, so that a signal is heard. It throws once the work is cancelled. */
export function createPause(signal: AbortSignal): Pause {
  let due = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() < due) return;
    await setImmediate();
    signal.throwIfAborted();
    due = performance.now() + SLICE_MS;
  };
}
