import { Branch } from "./branch.js";
import type { Flow } from "./flow-types.js";
import { Halt } from "./halt.js";
import { runStep } from "./interpret.js";
import { judgesWork, stepsReadLater } from "./lookahead.js";
import type { Ending, Runtime } from "./runtime.js";
import { fill } from "./template.js";

async function runSteps(root: Branch): Promise<unknown> {
  const { flow, results } = root;
  const readLater = stepsReadLater(flow.steps);
  const lastJudge = flow.steps.findLastIndex(judgesWork);
  await root.call("begin", null);
  for (const [index, step] of flow.steps.entries()) {
    const result = await runStep(root, step, {
      path: String(index),
      previous: results.at(-1),
      next: flow.steps[index + 1],
      isRead: readLater.has(index),
      isReadIfLast: false,
      judgedLater: index < lastJudge,
    });
    results.push(result);
    root.latest = undefined;
  }
  return flow.output === undefined ? results.at(-1)?.value : fill(flow.output, root.resolve);
}

/** The one workflow. The embedded runtime and Temporal both host exactly this. */
export async function chartWorkflow(runtime: Runtime, flow: Flow): Promise<void> {
  const root = Branch.root(runtime, flow);
  let ending: Ending;
  try {
    const output = (await runSteps(root)) ?? null;
    ending = { status: "completed", by: null, reason: null, output, head: root.head };
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    const output = (root.latest ?? root.results.at(-1))?.value ?? null;
    ending = {
      status: error.by ? "stopped" : "failed",
      by: error.by,
      reason: error.message,
      output,
      head: root.head,
      unmerged: root.unmerged,
    };
  }
  await runtime.step({ key: "finish", step: "", name: "finish", input: ending });
}
