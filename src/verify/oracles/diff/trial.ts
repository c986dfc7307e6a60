import type { OracleContext, Scratch, TrialResult } from "../oracle.js";
import type { Edit } from "./edit.js";
import { oldSuite } from "./old-tests.js";
import type { Runs } from "./outcomes.js";
import type { Suspicion } from "./suspicion.js";

type Only = { file: string }[] | undefined;

/** Null when no copy can be made or time is up: the findings then rest on the syntax alone. */
async function inCopy<T>(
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

/** Narrows a run to the files in question, unless something shared is among them. */
function narrowed(suspicions: readonly Suspicion[], side: "file" | "oldFile"): Only {
  if (suspicions.some(({ test }) => test === null)) return undefined;
  return [...new Set(suspicions.map((suspicion) => suspicion[side]))].map((file) => ({ file }));
}

/** Runs the old tests against the new code in a scratch copy, and if any fail, the new ones there too. */
export async function runOldTests(
  suspicions: readonly Suspicion[],
  edits: readonly Edit[],
  context: OracleContext,
): Promise<Runs> {
  const settings = new Set(
    suspicions.filter(({ kind }) => kind.startsWith("settings")).map(({ file }) => file),
  );
  const runs = await inCopy(context, "work", async (scratch) => {
    const swaps = await oldSuite(edits, settings);
    if (swaps.length === 0) return null;
    context.progress("Running the old tests against the new code");
    for (const { path, old } of swaps) await scratch.write(path, old);
    const old = await scratch.runTests({ only: narrowed(suspicions, "oldFile") });
    if (old.status === "passed" || old.status === "timed-out") return { old, control: null };
    // Tests that passed beside the failures show that the copy works, but not that it has all they need.
    for (const { path, now } of swaps) await scratch.write(path, now);
    const stays = suspicions.every(({ file }) =>
      swaps.some(({ path, now }) => path === file && now !== null),
    );
    return {
      old,
      control: await scratch.runTests({ only: stays ? narrowed(suspicions, "file") : undefined }),
    };
  });
  return { old: null, control: null, ...runs, work: context.tests };
}

export function runBase(
  suspicions: readonly Suspicion[],
  context: OracleContext,
): Promise<TrialResult | null> {
  return inCopy(context, "base", (scratch) => scratch.runTests({ only: narrowed(suspicions, "oldFile") }));
}
