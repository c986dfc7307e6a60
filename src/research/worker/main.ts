// The worker process. Its models and its connection stay open from one task to the next.
import { describeError, isCredenceError } from "../../platform/errors.js";
import type { Database } from "../../platform/store/database.js";
import { openStore } from "../../platform/store/open.js";
import { researchContext } from "../context.js";
import { OPERATIONS } from "./operations.js";
import type { FromWorker, Outcome, Task, ToWorker } from "./protocol.js";

/** Checkpoints take at most one part in so many of the time. */
const CHECKPOINT_SHARE = 20;

let db: Database | undefined;
let stop = new AbortController();

function send(message: FromWorker): Promise<void> {
  return new Promise((sent) => process.send?.(message, () => sent()));
}

async function perform({ name, options, store, ...rest }: Task, signal: AbortSignal): Promise<Outcome> {
  let latest: (() => unknown) | undefined;
  let dueAt = 0;
  async function onCheckpoint(state: () => unknown): Promise<void> {
    const started = performance.now();
    latest = state;
    if (started < dueAt) return;
    await send({ type: "checkpoint", state: state() });
    dueAt = started + CHECKPOINT_SHARE * (performance.now() - started);
  }
  try {
    db ??= await openStore(store);
    const context = await researchContext({
      ...rest,
      db,
      signal,
      onCheckpoint,
      onProgress: (progress) => void send({ type: "progress", progress }),
    });
    return { type: "done", value: await OPERATIONS[name](context, options as never) };
  } catch (error) {
    if (signal.aborted) return { type: "stopped", state: latest?.() };
    if (process.env.CREDENCE_DEBUG) console.error(error);
    return {
      type: "failed",
      ...describeError(error),
      inPage: isCredenceError(error) ? error.inPage : undefined,
    };
  }
}

process.on("message", (message: ToWorker) => {
  if (message === "stop") return stop.abort();
  stop = new AbortController();
  // Warnings come a tick late, and must go first.
  void perform(message, stop.signal).then((outcome) => setImmediate(() => void send(outcome)));
});
process.on("warning", ({ name, message }) => {
  if (name === "CredenceWarning") void send({ type: "warning", text: message });
});
process.on("disconnect", async () => {
  await db?.close();
  process.exit();
});
