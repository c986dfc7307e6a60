import { without } from "../lists.js";
import type { OracleContext, Scratch, TestCase, TrialResult } from "../oracle.js";
import type { Splice } from "../strength/mutant.js";

/** A file's content in the version to try, and in the work. Null is no file. */
export interface Swap {
  path: string;
  tried: string | null;
  work: string | null;
}

export interface Comparison {
  tried: TrialResult;
  /** The work itself in the same copy. Null if the other version passed and no more was asked. */
  control: TrialResult | null;
  /** What fails only with the swaps. A test that fails both ways proves nothing. */
  failures: TestCase[];
}

/** Null when no copy can be made or time is up. The findings then rest on the syntax alone. */
export async function inCopy<T>(
  context: OracleContext,
  side: "base" | "work",
  use: (scratch: Scratch) => Promise<T>,
): Promise<T | null> {
  // Tests that hung on the work would only hang again.
  const hasRun = context.checks.some(
    ({ type, status, timedOut }) => type === "command" && status !== "skipped" && !timedOut,
  );
  if (!hasRun || Date.now() >= context.deadline) return null;
  try {
    return await context.withScratch(side, use);
  } catch {
    context.signal.throwIfAborted();
    return null;
  }
}

export function only(files: readonly string[] | undefined): Parameters<Scratch["runTests"]>[0] {
  return files?.length ? { only: [...new Set(files)].map((file) => ({ file })) } : {};
}

const byId = ({ id }: TestCase): string => id;
const having = (tests: readonly TestCase[], ...statuses: TestCase["status"][]): TestCase[] =>
  tests.filter(({ status }) => statuses.includes(status));

/**
 * Runs the tests on the work with some files swapped, and then without. Null if that shows nothing.
 * `mayLoseTests` asks for the second run also where a test passed that the work's own run lacks.
 */
export function compareRuns(
  context: OracleContext,
  swaps: readonly Swap[],
  options: { tried?: string[]; work?: string[]; mayLoseTests?: boolean },
): Promise<Comparison | null> {
  return inCopy(context, "work", async (scratch) => {
    const run = async (side: "tried" | "work", files = options[side]): Promise<TrialResult> => {
      for (const swap of swaps) await scratch.write(swap.path, swap[side]);
      return scratch.runTests(only(files));
    };
    const tried = await run("tried");
    if (tried.status === "timed-out") return null;
    const isLost = without(having(tried.tests, "passed"), having(context.tests, "passed"), byId).length > 0;
    if (tried.status === "passed" && !(options.mayLoseTests && isLost))
      return { tried, control: null, failures: [] };
    const control = await run("work");
    if (!["passed", "inconclusive"].includes(control.status) && having(control.tests, "passed").length === 0)
      return null;
    const unreliable = [...having(control.tests, "failed"), ...having(context.tests, "flaky")];
    const failures = without(having(tried.tests, "failed"), unreliable, byId);
    // A failure outside the swapped files may be chance, so it must come again.
    const others = failures.flatMap(({ file }) =>
      file && !swaps.some(({ path }) => path === file) ? file : [],
    );
    const again = others.length > 0 && !options.tried ? await run("tried", others) : null;
    return { tried, control, failures: without(failures, having(again?.tests ?? [], "passed"), byId) };
  });
}

/** The tests that fail once a stretch of a file is replaced. Null if that cannot be found out. */
export async function failuresWith(
  context: OracleContext,
  splice: Splice,
  files?: string[],
): Promise<string[] | null> {
  const { source, start, end, text } = splice;
  const swap = {
    path: source.path,
    work: source.text,
    tried: source.text.slice(0, start) + text + source.text.slice(end),
  };
  const runs = await compareRuns(context, [swap], { tried: files, work: files });
  const names = runs?.failures.filter(({ didNotLoad }) => !didNotLoad).map(({ name }) => name) ?? [];
  return names.length > 0 || runs?.tried.status === "passed" ? names : null;
}
