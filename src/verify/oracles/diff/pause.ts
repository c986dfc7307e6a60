import { setImmediate } from "node:timers/promises";

const SLICE_MS = 50;
let due = 0;

/** Long loops await this, so that a signal is heard. It throws once the work is cancelled. */
export async function pause(signal?: AbortSignal): Promise<void> {
  if (performance.now() < due) return;
  await setImmediate();
  signal?.throwIfAborted();
  due = performance.now() + SLICE_MS;
}
