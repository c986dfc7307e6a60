import type { OracleContext, Scratch } from "../oracle.js";
import { type Copies, withCopies } from "./copies.js";
import type { Probed } from "./judge.js";
import { type Mutant, type MutantResult, overlap, type Region, regionsIn } from "./mutant.js";
import { nearestTests, type Selection, testFilesOf } from "./nearest-tests.js";
import type { Plan } from "./plan.js";
import { isNeverRun, regionsOf, statusOf, wantedMutants } from "./status.js";
import { type Baseline, isCompiled, newFailures, onlyOf, resultOf, runMutated } from "./trial.js";

interface Probe {
  context: OracleContext;
  plan: Plan;
  copies: Copies;
  results: Map<Mutant, MutantResult>;
  testFiles: readonly string[];
  selections: Map<string, Selection>;
  baseline: Baseline;
}

/** A mutant counts as hanging once it takes this much longer than the work does. */
const PATIENCE = { factor: 4, extraMs: 5000 };

const timeLeft = ({ context }: Probe): number => context.deadline - Date.now();

function testsFor({ selections }: Probe, paths: Iterable<string>): Selection {
  const each = [...paths].map((path) => selections.get(path) ?? null);
  return each.includes(null) ? null : new Set(each.flatMap((files) => [...(files ?? [])]));
}

/** Runs the work itself in every copy at once. If they get in each other's way, only one is kept. Gives any obstacle. */
async function takeBaseline(probe: Probe): Promise<string | null> {
  const options = {
    only: onlyOf(testsFor(probe, probe.selections.keys())),
    timeoutMs: Math.max(1, timeLeft(probe)),
  };
  // The sources are written as a mutant's are, so that no test can fail for that alone.
  const untouched = probe.plan.sources.map(({ source }) => ({ source, start: 0, end: 0, text: "" }));
  const results = await Promise.all(probe.copies.map((copy) => runMutated(copy, untouched, options)));
  const [result] = results;
  if (!result || result.status === "timed-out")
    return "out of time before any probe: the tests alone take longer";
  if (results.length > 1 && results.some((each) => each?.status !== "passed")) {
    probe.copies = [probe.copies[0]];
    return takeBaseline(probe);
  }
  const shaky = [...result.tests, ...probe.context.tests].filter(
    ({ status }) => status === "failed" || status === "flaky",
  );
  probe.baseline = { unreliable: new Set(shaky.map(({ id }) => id)), durationMs: result.durationMs };
  // A test that passed on the work and fails in the copy may be the very one that covers the change.
  const passedOnWork = new Set(
    probe.context.tests.filter(({ status }) => status === "passed").map(({ id }) => id),
  );
  const lost = result.tests.find(({ id, status }) => status === "failed" && passedOnWork.has(id));
  if (
    result.status === "passed" ||
    (!lost && result.status === "failed" && result.tests.some(({ status }) => status === "passed"))
  )
    return null;
  const why = lost ? `${lost.name} fails` : result.output.trim().split("\n").at(-1)?.slice(0, 200);
  return `the tests do not pass in a scratch copy (${why}). If they need ignored files or a set-up step, see \`scratch\` in credence.yaml`;
}

async function tryMutant(probe: Probe, copy: Scratch, mutant: Mutant): Promise<void> {
  const { baseline, results, plan } = probe;
  const patience = baseline.durationMs * PATIENCE.factor + PATIENCE.extraMs;
  const timeoutMs = Math.min(patience, timeLeft(probe));
  const only = onlyOf(
    testsFor(
      probe,
      mutant.splices.map(({ source }) => source.path),
    ),
  );
  const result = await runMutated(copy, mutant.splices, {
    only,
    timeoutMs,
    stopAtFirstFailure: baseline.unreliable.size === 0,
  });
  if (result?.status === "timed-out" && timeoutMs < patience) return;
  const outcome = result ? resultOf(result, baseline, isCompiled(mutant.splices)) : "void";
  results.set(mutant, outcome);
  if (mutant !== plan.revertAll || outcome !== "survived") return;
  for (const each of regionsOf(plan).flatMap(({ mutants }) => mutants))
    if (each.kind === "revert") results.set(each, outcome);
}

/** Keeps every copy busy with the most wanted mutant, until none is wanted or time is up. */
async function runWanted(probe: Probe): Promise<void> {
  const { plan, results, context } = probe;
  const idle = [...probe.copies];
  const running = new Map<Mutant, Promise<void>>();
  try {
    for (;;) {
      const next =
        timeLeft(probe) > 0 ? wantedMutants(plan, results).find((mutant) => !running.has(mutant)) : undefined;
      const copy = next && idle.pop();
      if (next && copy) {
        const regions = regionsOf(plan);
        const settled = regions.filter((region) => statusOf(region, results) !== "open").length;
        context.progress(
          `Probing the tests: ${settled} of ${regions.length} functions and branches, ${next.path}:${next.line}`,
        );
        const trial = tryMutant(probe, copy, next).then(() => {
          running.delete(next);
          idle.push(copy);
        });
        running.set(next, trial);
      } else if (running.size === 0) return;
      else await Promise.race(running.values());
    }
  } finally {
    await Promise.allSettled(running.values());
  }
}

/** As many survivors of the nearest tests as fit in the code together. Those in code that never runs need no proof of their own. */
function nextBatch(
  { plan, results, selections, testFiles }: Probe,
  confirmed: ReadonlySet<Mutant>,
): Mutant[] {
  const isPartial = ({ path }: Region): boolean =>
    testFiles.some((file) => selections.get(path)?.has(file) === false);
  const batch: Mutant[] = [];
  for (const region of plan.files.filter(isPartial).flatMap(regionsIn)) {
    if (isNeverRun(region.parent, results)) continue;
    for (const mutant of [region.crash, ...(isNeverRun(region, results) ? [] : region.mutants)]) {
      if (
        !mutant?.splices.length ||
        mutant.kind === "revert" ||
        results.get(mutant) !== "survived" ||
        confirmed.has(mutant)
      )
        continue;
      const taken = batch.flatMap(({ splices }) => splices);
      if (!mutant.splices.some((splice) => taken.some((other) => overlap(splice, other)))) batch.push(mutant);
    }
  }
  return batch;
}

/** Adds the tests that noticed something, or all if that is unclear, and gives the survivors of those files another trial. */
function widen(probe: Probe, batch: readonly Mutant[], noticing: readonly (string | null)[]): void {
  const paths = new Set(batch.map(({ path }) => path));
  const added = noticing.flatMap((file) => file ?? []);
  const isNews = [...paths].some((path) => added.some((file) => !probe.selections.get(path)?.has(file)));
  for (const path of paths)
    probe.selections.set(path, isNews ? new Set([...(probe.selections.get(path) ?? []), ...added]) : null);
  for (const [mutant, outcome] of probe.results)
    if (outcome === "survived" && paths.has(mutant.path)) probe.results.delete(mutant);
}

/** Survivors face the whole suite many at a time, so that a slow suite runs once or twice and not once for each. */
async function runAndConfirm(probe: Probe): Promise<boolean> {
  const confirmed = new Set<Mutant>();
  for (;;) {
    await runWanted(probe);
    const batch = nextBatch(probe, confirmed);
    if (batch.length === 0) return true;
    if (timeLeft(probe) <= 0) return false;
    probe.context.progress("Probing the tests: trying what survived on the whole suite");
    const result = await runMutated(
      probe.copies[0],
      batch.flatMap(({ splices }) => splices),
      { timeoutMs: timeLeft(probe) },
    );
    if (result?.status === "timed-out") return false;
    if (result && resultOf(result, probe.baseline, true) === "survived")
      for (const mutant of batch) confirmed.add(mutant);
    else {
      widen(probe, batch, result ? newFailures(result, probe.baseline).map(({ file }) => file) : []);
      if (await takeBaseline(probe)) return false;
    }
  }
}

/** Tries mutants in scratch copies until the context's deadline. `known` are results that need no trial. */
export async function probeTests(
  context: OracleContext,
  plan: Plan,
  { workers, known }: { workers: number; known: Map<Mutant, MutantResult> },
): Promise<Probed | { obstacle: string }> {
  const testFiles = await testFilesOf(context);
  const selections = new Map(
    plan.files.map(({ path }) => [path, nearestTests(path, testFiles, context.change)]),
  );
  return withCopies(context, workers, async (copies) => {
    const probe = {
      context,
      plan,
      copies,
      testFiles,
      selections,
      results: known,
      baseline: { unreliable: new Set<string>(), durationMs: 0 },
    };
    const obstacle = await takeBaseline(probe);
    return obstacle ? { obstacle } : { confirmed: await runAndConfirm(probe), results: probe.results };
  });
}
