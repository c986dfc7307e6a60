import type { BeforeAfterCheck } from "../../../platform/config/checks/before-after.js";
import { examplesOf } from "../examples/run.js";
import type { Oracle, OracleResult } from "../oracle.js";
import { commandMs, deadlineIn, skipped, statusOf } from "../probe.js";
import { count } from "../wording.js";
import {
  breakageFinding,
  breakages,
  breaks,
  differenceFindings,
  differing,
  type Result,
  steadyResults,
} from "./judge.js";
import { planTrials } from "./plan.js";
import { MAX_TARGETS, type Target, targetsOf } from "./targets.js";
import { type Trees, withTrees } from "./trees.js";
import { twinFindings } from "./twins.js";
import { interleave, shrinksOf } from "./vary.js";

/** Or as long as the project's commands took, if that is longer. */
const BEFORE_AFTER_MS = 40_000;
const MAX_BREAKAGES = 3;
const SHRINKING = { rounds: 4, inputs: 40 };

/** A breakage must come again in a new process, before any other trial. Each is then made as small as time allows. */
async function confirm(trees: Trees, found: readonly Result[]): Promise<Result[]> {
  const [confirmed, settled] = [new Map<number, Result>(), new Set<number>()];
  for (let round = 0; round < SHRINKING.rounds && settled.size < found.length; round++) {
    const trials = found.flatMap((first, index) => {
      const best = confirmed.get(index) ?? first;
      const inputs = [
        ...(round === 0 ? [best.args] : []),
        ...shrinksOf(best.args).slice(0, SHRINKING.inputs),
      ];
      return settled.has(index) ? [] : inputs.map((args) => ({ ...best, args, index }));
    });
    const results = (await trees.compare(trials)).filter(
      (one) => breaks(one) && one.work.error === found[one.index]?.work.error,
    );
    for (const [index, { args }] of found.entries()) {
      const own = results.filter((one) => one.index === index);
      const again = round === 0 && own[0]?.args === args ? own.shift() : confirmed.get(index);
      if (again) confirmed.set(index, own[0] ?? again);
      if (!again || own.length === 0) settled.add(index);
    }
  }
  return [...confirmed.values()];
}

async function probe(
  trees: Trees,
  targets: readonly Target[],
  changed: readonly string[],
): Promise<OracleResult> {
  if (trees.calls.length === 0) return skipped("none of the tests that it ran calls a changed function");
  const results = await trees.compare(planTrials(targets, trees.calls, changed));
  if (results.length === 0) return skipped("no call could be repeated on both trees in time");
  const broken = await confirm(trees, breakages(results).slice(0, MAX_BREAKAGES));
  const steady = steadyResults(results);
  const others = steady.filter((one) => !(breaks(one) && broken.some(({ target }) => target === one.target)));
  const findings = [...broken.map(breakageFinding), ...twinFindings(steady), ...differenceFindings(others)];
  const inputs = (some: readonly Result[]): number =>
    new Set(some.filter(({ twin }) => !twin).map(({ args }) => args)).size;
  const functions = new Set(results.map(({ target }) => target)).size;
  const detail = `tried ${count(inputs(results), "input")} of ${count(functions, "function")} on both trees; ${inputs(differing(steady)) || "none"} came out differently`;
  return { status: statusOf(findings), detail, findings, settles: false };
}

/** Calls the changed functions as the tests do, and with inputs near those, on the base and on the work. */
export const beforeAfterOracle: Oracle<BeforeAfterCheck> = {
  tier: "oracle",
  async run(check, context) {
    const { files } = context.change;
    const targets = interleave(await targetsOf(files, check.ignore)).slice(0, MAX_TARGETS);
    if (targets.length === 0)
      return skipped("no function that both trees have was changed, in a language that it runs");
    // The task's code runs only where that was asked for.
    const mayRunTask = context.checks.some(({ type, status }) => type === "examples" && status !== "skipped");
    const examples = mayRunTask ? await examplesOf(context) : null;
    const deadline = deadlineIn(context, check.timeoutMs ?? Math.max(BEFORE_AFTER_MS, commandMs(context)));
    context.progress("Calling the changed functions before and after the change");
    const changed = files.map(({ path }) => path);
    return withTrees(context, { targets, examples, deadline }, (trees) => probe(trees, targets, changed));
  },
};
