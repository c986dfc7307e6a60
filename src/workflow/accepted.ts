import { messageOf } from "../platform/errors.js";
import type { Queries } from "../platform/store/database.js";
import type { Ending, Runtime } from "./flow/runtime.js";
import { chartWorkflow } from "./flow/workflow.js";
import type { Plan } from "./plan.js";
import { deliver, describeApart } from "./steps/deliver.js";
import { appendEvent } from "./store/events.js";
import { readPlan, readStep } from "./store/step-log.js";

/** Where the run would end if it stopped now: the workflow is replayed as far as its steps are recorded. */
export function replay(db: Queries, { flow }: Plan): Promise<Ending> {
  return new Promise((resolve, reject) => {
    const runtime: Runtime = {
      async step({ key, name, input }) {
        if (name === "finish") resolve(input as Ending);
        const json = await readStep(db, flow.run, key);
        return json === undefined
          ? { stop: { by: "interrupted", reason: "" } }
          : { output: JSON.parse(json) };
      },
      waitFor: async () => {},
      sleep: async () => {},
    };
    chartWorkflow(runtime, flow).catch(reject);
  });
}

/** Leaves the accepted work of a run that has not ended by itself on a branch. A failure goes on its timeline. */
export async function keepAccepted(db: Queries, run: string, checkout?: string): Promise<void> {
  const note = (text: string): Promise<void> =>
    appendEvent(db, run, { kind: "note", step: "", role: null, text });
  try {
    const plan = await readPlan(db, run);
    const ending = await replay(db, plan);
    const delivery =
      ending.status !== "failed" && (await deliver({ plan, checkout }, { ...ending, status: "stopped" }));
    if (!delivery) return;
    const changed = await db.run(
      "UPDATE runs SET branch = ?, updated_at = ? WHERE id = ? AND status NOT IN ('completed', 'failed') AND COALESCE(branch, '') <> ?",
      [delivery.branch, Date.now(), run, delivery.branch],
    );
    if (changed && delivery.apart.length > 0) await note(describeApart(delivery));
  } catch (error) {
    await note(`could not put the accepted work on a branch: ${messageOf(error)}`);
  }
}
