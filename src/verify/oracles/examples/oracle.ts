import type { ExamplesCheck } from "../../../platform/config/checks/examples.js";
import type { Oracle } from "../oracle.js";
import { both, deadlineIn, type Outcome, outcomeSchema, runProbe, skipped } from "../probe.js";
import { canTell, judgeExamples } from "./judge.js";
import { examplesOf, runExamples } from "./run.js";

const EXAMPLES_MS = 30_000;

/** Runs the code in the task on the base and on the work. */
export const examplesOracle: Oracle<ExamplesCheck> = {
  tier: "oracle",
  async run(check, context) {
    const examples = await examplesOf(context);
    if (!examples) return skipped("no changed code in a language whose examples Credence runs");
    if (!examples.steps.some((step) => canTell(step, context.request.text)))
      return skipped(context.request.text ? "the task holds no code to run" : "no task was given");
    context.progress("Running the task's examples");
    const deadline = deadlineIn(context, check.timeoutMs ?? EXAMPLES_MS);
    let printed = "";
    const on = (side: "base" | "work"): Promise<Outcome[]> =>
      context.withScratch(side, (scratch) =>
        runProbe(scratch, examples.plan, outcomeSchema, async (env) => {
          printed += (await runExamples(scratch, examples, env, deadline - Date.now())).output;
        }),
      );
    const { base, work } = await both(on("base"), on("work"));
    const tried = examples.steps.flatMap((step, at) => {
      const [before, now] = [base, work].map((side) => side.find(({ id }) => id === at));
      return before && now ? { ...step, base: before, work: now } : [];
    });
    const obstacle = printed.trim().split("\n").at(-1)?.slice(0, 200) || "out of time";
    return tried.length > 0
      ? judgeExamples({ task: context.request.text, steps: tried, changed: examples.plan.sources })
      : skipped(`the task's code cannot run here: ${obstacle}`);
  },
};
