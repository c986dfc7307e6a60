// A copy of each tree in which the targets report their calls, and the runs that lead to those calls.
import { isTestPath } from "../../../languages/paths.js";
import { QUICK_MS } from "../command/batches.js";
import { type Examples, runExamples } from "../examples/run.js";
import { groupBy } from "../lists.js";
import type { OracleContext, Scratch } from "../oracle.js";
import { both, commandMs, EXAMPLE, type Outcome, outcomeSchema, PROBES, runProbe } from "../probe.js";
import { nearestTests, testFilesOf } from "../strength/nearest-tests.js";
import type { Target } from "./targets.js";
import { type Call, callSchema, type Entry } from "./value.js";

/** A call to make on both trees, at the moment of a recorded one. */
export interface Trial {
  call: Call;
  args: Entry[];
  /** Called in place of the function. */
  twin?: string;
}

export type Tried<T extends Trial> = T & { base: Outcome; work: Outcome };

export interface Trees {
  /** The calls that the work's tests, and the examples, make. */
  calls: Call[];
  /** Those that did not come to an outcome on both trees are left out. */
  compare<T extends Trial>(trials: readonly T[]): Promise<Tried<T>[]>;
}

export interface TreeOptions {
  targets: readonly Target[];
  examples?: Examples | null;
  /** The test files to record. Default: all of a quick suite, and the nearest of a slow one. */
  files?: readonly string[];
  deadline: number;
}

const NEAREST_FILES = 3;
/** Of the time, what recording may take. */
const RECORDING_SHARE = 0.35;

async function instrument(
  scratch: Scratch,
  side: "base" | "work",
  targets: readonly Target[],
): Promise<void> {
  for (const [source, own] of groupBy(targets, ({ sources }) => sources[side])) {
    const insertions = own.flatMap((target) =>
      target.probing.watch(
        { node: target[side].node, name: target.id, twins: target.twins.map(({ name }) => name) },
        PROBES,
      ),
    );
    const text = insertions
      .toReversed()
      .sort((a, b) => b.at - a.at)
      .reduce((code, { at, text }) => code.slice(0, at) + text + code.slice(at), source.text);
    await scratch.write(source.path, source.language.mutation.unchecked?.(text) ?? text);
  }
}

/** Empty for the whole suite. */
function filesToRecord(
  context: OracleContext,
  targets: readonly Target[],
  tests: readonly string[],
): string[] {
  const ranked = context.commandContext?.commands.flatMap(({ ranFiles }) => ranFiles ?? []) ?? [];
  if (ranked.length === 0 && commandMs(context) <= QUICK_MS) return [];
  const named = targets.flatMap(({ sources }) => [
    ...(nearestTests(sources.work.path, tests, context.change) ?? []),
  ]);
  return [...new Set([...ranked, ...named])].slice(0, NEAREST_FILES);
}

export async function withTrees<T>(
  context: OracleContext,
  options: TreeOptions,
  use: (trees: Trees) => Promise<T>,
): Promise<T> {
  const { targets, examples, deadline } = options;
  const tests = await testFilesOf(context);
  const recorded = options.files ?? filesToRecord(context, targets, tests);
  const environment = Object.assign({}, ...targets.map(({ probing }) => probing.environment(PROBES)));
  const changedTests = context.change.files.filter(({ path }) => isTestPath(path));

  /** The tests come first, since after a stranger's example they lose their environment. */
  const drive =
    (scratch: Scratch, files: readonly string[], until: number) => async (named: Record<string, string>) => {
      const own = files.filter((file) => file !== EXAMPLE);
      const only = [
        ...new Set(own.includes("") ? [...recorded, ...(recorded.length > 0 ? own : [])] : own),
      ].filter(Boolean);
      const share = own.length < files.length ? 0.7 : 1;
      const env = { ...environment, ...named };
      if (own.length > 0)
        await scratch.runTests({
          only: only.map((file) => ({ file })),
          env,
          timeoutMs: (until - Date.now()) * share,
        });
      if (examples && own.length < files.length)
        await runExamples(scratch, examples, named, until - Date.now());
    };
  const plan = { tests, ...examples?.plan, isWatching: true };

  const run = async (scratch: Scratch, trials: readonly [number, Trial][]): Promise<Map<number, Outcome>> => {
    if (trials.length === 0 || Date.now() >= deadline) return new Map();
    const sites = [...groupBy(trials, ([, { call }]) => call.site)].map(([site, own]) => [
      site,
      own.map(([id, { args, twin }]) => ({ id, args, twin })),
    ]);
    const files = [...new Set(trials.map(([, { call }]) => call.file))];
    const outcomes = await runProbe(
      scratch,
      { ...plan, trials: Object.fromEntries(sites) },
      outcomeSchema,
      drive(scratch, files, deadline),
    );
    return new Map(outcomes.toReversed().map((outcome) => [outcome.id, outcome]));
  };

  /** The work's tests make the same calls as were recorded, but may not load on the base. Its own then stand in. */
  const runOnBase = async (
    base: Scratch,
    trials: readonly [number, Trial][],
  ): Promise<Map<number, Outcome>> => {
    for (const { path, after } of changedTests) if (after !== null) await base.write(path, after);
    const outcomes = await run(base, trials);
    const reached = new Set(trials.filter(([id]) => outcomes.has(id)).map(([, { call }]) => call.site));
    const old = changedTests.filter(({ before }) => before !== null);
    for (const { oldPath, before } of old) await base.write(oldPath, before);
    const missed = trials.filter(
      ([, { call }]) => !reached.has(call.site) && old.some(({ path }) => path === call.file),
    );
    return new Map([...(await run(base, missed)), ...outcomes]);
  };

  return context.withScratch("work", async (work) => {
    await instrument(work, "work", targets);
    const until = Date.now() + (deadline - Date.now()) * RECORDING_SHARE;
    const calls = await runProbe(
      work,
      plan,
      callSchema,
      drive(work, examples?.steps.length ? ["", EXAMPLE] : [""], until),
    );
    if (calls.length === 0) return use({ calls, compare: async () => [] });
    return context.withScratch("base", async (base) => {
      await instrument(base, "base", targets);
      return use({
        calls,
        async compare(trials) {
          const numbered = [...trials.entries()];
          const outcomes = await both(runOnBase(base, numbered), run(work, numbered));
          return numbered.flatMap(([id, trial]) => {
            const [before, now] = [outcomes.base.get(id), outcomes.work.get(id)];
            return before && now ? { ...trial, base: before, work: now } : [];
          });
        },
      });
    });
  });
}
