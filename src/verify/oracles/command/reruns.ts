import type { RanTest } from "../../../runners/command/identify.js";
import type { Run } from "./execute.js";
import { type Job, type Part, partWith, runOnWork } from "./job.js";
import { outcomeOf, testsWith } from "./outcome.js";

/** How often failures run again: `least` times if the budget allows, and up to `most` while that is quick. */
const RERUNS = { least: 2, most: 4, quickMs: 5000 };
const RERUNS_IF_FLAKY_BEFORE = { least: 4, most: 10, quickMs: 20_000 };
/** So many failures are not all by chance. */
const MANY = 10;
const SLOW_MS = 30_000;
const RERUNS_IN_PLACE = 3;

/** Whether another run shows the test to pass. Its mere absence there shows nothing. */
function passedIn(run: Run, test: RanTest): boolean {
  const same = run.results?.tests.find(({ id }) => id === test.id);
  if (same) return same.status === "passed" || same.status === "flaky";
  return run.results?.unnamed.passed !== 0 && outcomeOf(run).status === "passed";
}

function fits({ session }: Job, durationMs: number): boolean {
  return Date.now() + 1.5 * durationMs < session.deadline;
}

/**
 * The run, without the failures that stopping it caused. A runner may let the test at hand end although
 * the signal has killed that test's child; such a test passes by itself, and is not flaky.
 */
export async function withoutInterrupted(job: Job, run: Run): Promise<Run> {
  if (!run.outOfBudget || !run.results) return run;
  // An earlier failure is no doing of the stop, and may be one that shows only among other tests.
  const atHand = run.results.tests.at(-1)?.file;
  const failed = testsWith(run, "failed").filter(({ file }) => file === atHand);
  const alone = failed.length > 0 && partWith(job, failed);
  if (!alone || !fits(job, 0)) return run;
  const again = await runOnWork(job, alone);
  const tests = run.results.tests.map((test) =>
    failed.includes(test) && passedIn(again, test) ? { ...test, status: "passed" as const } : test,
  );
  return { ...run, results: { ...run.results, tests } };
}

/**
 * Runs failed tests again, by themselves where the runner allows. `dependent` are those that pass
 * by themselves and fail every time among the tests that first ran with them.
 */
export async function rerunFailures(
  job: Job,
  failed: readonly RanTest[],
  first: Run,
  part?: Part,
): Promise<{ flaky: RanTest[]; dependent: RanTest[] }> {
  const limits = failed.every(({ id }) => job.history.flaky.includes(id)) ? RERUNS_IF_FLAKY_BEFORE : RERUNS;
  const flaky: RanTest[] = [];
  let dependent: RanTest[] = [];
  let open = [...failed];
  let [spentMs, lastMs] = [0, 0];
  for (let round = 0; round < limits.most && open.length > 0 && fits(job, lastMs); round++) {
    const isOwed = round === 0 || (round < limits.least && lastMs < SLOW_MS);
    if ((!isOwed && spentMs > limits.quickMs) || (round > 0 && open.length > MANY)) break;
    if (round === 0) job.session.progress(`Running the failures of ${job.check.name} again`);
    const alone = partWith(job, open, part);
    const run = await runOnWork(job, alone);
    lastMs = run.durationMs;
    spentMs += lastMs;
    const passed = open.filter((test) => passedIn(run, test));
    (round === 0 && alone !== part ? dependent : flaky).push(...passed);
    open = open.filter((test) => !passed.includes(test));
  }
  for (let round = 0; round < RERUNS_IN_PLACE && dependent.length > 0; round++) {
    if (first.durationMs > 2 * SLOW_MS || !fits(job, first.durationMs))
      return round === 0 ? { flaky: [...flaky, ...dependent], dependent: [] } : { flaky, dependent };
    const run = await runOnWork(job, part);
    flaky.push(...dependent.filter((test) => passedIn(run, test)));
    dependent = dependent.filter((test) => !flaky.includes(test));
  }
  return { flaky, dependent };
}
