import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../platform/errors.js";
import type { Database } from "../platform/store/database.js";
import { isPause, type Runtime } from "./flow/runtime.js";
import { chartWorkflow } from "./flow/workflow.js";
import { type Performer, performStep } from "./steps/perform.js";
import type { StepTable } from "./steps/step-table.js";
import { HEARTBEAT_MS, release, renew } from "./store/lease.js";
import { markWaiting, openQuestions, readRun } from "./store/run-row.js";
import { readPlan, readStep, writeStep } from "./store/step-log.js";

const POLL_MS = 250;

export interface DriveOptions {
  /** Whether to stay when every branch waits for a person. */
  wait: boolean;
  signal?: AbortSignal;
  steps?: StepTable;
}

/** Hosts the workflow in this process. Its journal is the store, so a replay skips what has finished. */
class EmbeddedRuntime implements Runtime {
  private readonly busy = new Set<Promise<unknown>>();
  private readonly waits = new Map<string, () => void>();
  /** Each lets a step that a pause kept back try again. */
  private readonly held: (() => void)[] = [];
  private renewedAt = Date.now();

  constructor(
    private readonly performer: Performer,
    private readonly owner: string,
    private readonly options: DriveOptions,
    private readonly leave: AbortController,
  ) {}

  /** Once this process is leaving, the workflow hears no more: it is dropped where it stands, to be replayed. */
  private track<T>(work: Promise<T>): Promise<T> {
    this.busy.add(work);
    return new Promise<T>((resolve, reject) => {
      const settle = (pass: () => void): void => {
        this.busy.delete(work);
        if (this.performer.signal.aborted) return;
        pass();
        // By then the workflow has reacted, and has either begun something or is waiting.
        setImmediate(() => this.noticeRest());
      };
      work.then(
        (value) => settle(() => resolve(value)),
        (error: unknown) => settle(() => reject(error)),
      );
    });
  }

  private noticeRest(): void {
    if (this.busy.size + this.held.length > 0 || this.waits.size === 0 || this.performer.signal.aborted)
      return;
    const { db, plan } = this.performer;
    const marked = markWaiting(db, plan.flow.run, [...this.waits.keys()]).catch(() => {});
    this.busy.add(marked);
    void marked.then(() => this.busy.delete(marked));
    if (!this.options.wait) this.leave.abort();
  }

  step: Runtime["step"] = async (call) => {
    for (;;) {
      const outcome = await this.track(
        performStep(this.performer, call).catch((error: unknown) => {
          if (call.name === "finish") throw error;
          return { stop: { by: "error" as const, reason: messageOf(error) } };
        }),
      );
      if (!isPause(outcome)) return outcome;
      await new Promise<void>((resumed) => this.held.push(resumed));
    }
  };

  async waitFor(item: string): Promise<void> {
    const open = await this.track(openQuestions(this.performer.db, this.performer.plan.flow.run));
    if (open.has(item)) await new Promise<void>((answered) => this.waits.set(item, answered));
  }

  sleep(key: string, ms: number): Promise<void> {
    const { db, plan, signal } = this.performer;
    const pause = async (): Promise<void> => {
      await writeStep(db, plan.flow.run, key, String(Date.now() + ms));
      await sleep(Math.max(0, Number(await readStep(db, plan.flow.run, key)) - Date.now()), undefined, {
        signal,
      });
    };
    return this.track(pause());
  }

  /** Notices answers, a pause and a cancellation, which other processes leave in the store, and keeps the lease. */
  async poll(): Promise<void> {
    const { db, plan } = this.performer;
    const row = await readRun(db, plan.flow.run);
    if (row.owner !== this.owner || row.stopped_by === "cancelled") return this.leave.abort();
    if (Date.now() - this.renewedAt > HEARTBEAT_MS && (await renew(db, row.id, this.owner)))
      this.renewedAt = Date.now();
    if (row.stopped_by === "paused") return this.busy.size === 0 ? this.leave.abort() : undefined;
    for (const resumed of this.held.splice(0)) resumed();
    const waiting = [...this.waits];
    const open = waiting.length > 0 ? await openQuestions(db, row.id) : new Set();
    for (const [item, answered] of waiting.filter(([item]) => !open.has(item))) {
      this.waits.delete(item);
      answered();
    }
  }

  async drain(): Promise<void> {
    await Promise.allSettled([...this.busy]);
  }
}

/** Drives a run whose lease is `owner`, until it ends, is interrupted, is paused or only waits. Then it gives the lease up. */
export async function driveEmbedded(
  db: Database,
  run: string,
  owner: string,
  options: DriveOptions,
): Promise<void> {
  const leave = new AbortController();
  const signal = AbortSignal.any([leave.signal, ...(options.signal ? [options.signal] : [])]);
  const fence: Performer["fence"] = async (tx) => {
    if (await renew(tx, run, owner)) return;
    leave.abort();
    signal.throwIfAborted();
  };
  const plan = await readPlan(db, run);
  const runtime = new EmbeddedRuntime(
    { db, plan, signal, fence, steps: options.steps },
    owner,
    options,
    leave,
  );
  const watch = async (): Promise<void> => {
    while (await sleep(POLL_MS, true, { signal }).catch(() => false)) await runtime.poll().catch(() => {});
  };
  const watching = watch();
  try {
    await Promise.race([chartWorkflow(runtime, plan.flow), watching]);
  } finally {
    leave.abort();
    await Promise.all([runtime.drain(), watching]);
    await release(db, run, owner);
  }
}
