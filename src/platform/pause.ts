import { setImmediate } from "node:timers/promises";

const SLICE_MS = 50;
let due = 0;
let turn: Promise<void> = Promise.resolve();

/** Whether the event loop has been kept waiting for long enough. */
export function isPauseDue(): boolean {
  return performance.now() >= due;
}

/** Long loops await this, so that a signal is heard. It throws once the work is cancelled. */
export async function pause(signal?: AbortSignal): Promise<void> {
  if (!isPauseDue()) return;
  // Those that pause together each go on in a turn of their own.
  turn = turn.then(() => setImmediate());
  await turn;
  signal?.throwIfAborted();
  due = performance.now() + SLICE_MS;
}
