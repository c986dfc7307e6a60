// Bundled on its own by scripts/assets/temporal.mjs, and run in Temporal's sandbox.
import {
  condition,
  defineSignal,
  proxyActivities,
  setHandler,
  sleep,
  workflowInfo,
} from "@temporalio/workflow";
import type { Flow } from "../flow/flow-types.js";
import { isPause, type Runtime, type StepCall, type StepName, type StepOutcome } from "../flow/runtime.js";
import { chartWorkflow } from "../flow/workflow.js";
import { type Activities, ANSWERED_SIGNAL, RESUMED_SIGNAL } from "./protocol.js";

// The run's own limits bound a step. The heartbeat is what notices a dead worker.
const activities = proxyActivities<Activities>({
  startToCloseTimeout: "7 days",
  heartbeatTimeout: "20 seconds",
  retry: { initialInterval: "1 second", maximumInterval: "30 seconds" },
});

// Temporal ends a workflow at 51,200 events or 50 MB without a word to us, so the run stops itself before that.
const MAX_EVENTS = 49_000;
const MAX_BYTES = 45 * 1024 * 1024;
const TOO_LONG =
  "The run has as many steps as Temporal can hold. Start a new run from its branch for what is left.";

class TemporalRuntime implements Runtime {
  private busy = 0;
  /** Counts what has ended, so that each coming to rest is reported once. */
  private changes = 0;
  private resumes = 0;
  private readonly waits = new Set<string>();
  private readonly answered = new Set<string>();
  private resting: Promise<unknown> = Promise.resolve();

  constructor(private readonly run: string) {
    setHandler(defineSignal<[string]>(ANSWERED_SIGNAL), (item) => void this.answered.add(item));
    setHandler(defineSignal(RESUMED_SIGNAL), () => void this.resumes++);
  }

  /** One more `await` on the usual path could reorder parallel steps, and running workflows would no longer replay. */
  private async track<T>(work: () => Promise<T>): Promise<T> {
    this.busy++;
    try {
      await this.resting;
      for (;;) {
        const { resumes } = this;
        const outcome = await work();
        if (!isPause(outcome)) return outcome;
        await condition(() => this.resumes > resumes);
      }
    } finally {
      this.busy--;
      this.changes++;
    }
  }

  step<Name extends StepName>(call: StepCall<Name>): Promise<StepOutcome<Name>> {
    const { historyLength, historySize } = workflowInfo();
    if (call.name !== "finish" && (historyLength > MAX_EVENTS || historySize > MAX_BYTES))
      return Promise.resolve({ stop: { by: "error", reason: TOO_LONG } });
    return this.track(() => activities.step(this.run, call)) as Promise<StepOutcome<Name>>;
  }

  async waitFor(item: string): Promise<void> {
    // A signal that was sent to an earlier execution of this run is not in this one's history.
    if (await this.track(() => activities.isAnswered(item))) return;
    this.waits.add(item);
    await condition(() => this.answered.has(item));
    this.waits.delete(item);
  }

  sleep(_key: string, ms: number): Promise<void> {
    return this.track(() => sleep(ms));
  }

  /** Tells the store each time that every branch is waiting for a person. */
  async reportRests(): Promise<never> {
    for (let reported = -1; ; ) {
      const isNew = (): boolean =>
        this.changes !== reported && ![...this.waits].some((item) => this.answered.has(item));
      await condition(() => this.busy === 0 && this.waits.size > 0 && isNew());
      reported = this.changes;
      const marking = activities.rest(this.run, [...this.waits]);
      this.resting = marking;
      for (const item of await marking) this.answered.add(item);
    }
  }
}

export async function credenceRun(flow: Flow): Promise<void> {
  const runtime = new TemporalRuntime(flow.run);
  await Promise.race([chartWorkflow(runtime, flow), runtime.reportRests()]);
}
