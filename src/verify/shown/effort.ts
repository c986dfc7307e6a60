// What the runs in a copy may cost. They come after the checks, and should add little to them.
import type { OracleContext } from "../oracles/oracle.js";

const COPY_MS_PER_FILE = 0.15;
/** Below this, a run is worth making whatever share of the verdict's time it is. */
const QUICK_MS = 3000;
const SHARE = 0.2;
/** Leaves a compiler time to build a small project from nothing. */
const GRACE_MS = 15_000;

export interface Effort {
  mayCopy: boolean;
  /** Whether to run these test files only to learn what the old tests show. None stands for all. */
  mayRun(files: readonly string[]): boolean;
  /** Whether all that ran on the work can run again before `deadline`. */
  fits: boolean;
  deadline: number;
}

/** With `isWanted`, the user asked for the answer, and only the budget limits it. */
export async function effortFor(
  { change, checks, tests, deadline }: Pick<OracleContext, "change" | "checks" | "tests" | "deadline">,
  isWanted: boolean,
): Promise<Effort> {
  if (isWanted) return { mayCopy: true, mayRun: () => true, fits: true, deadline };
  const checksMs = checks.reduce(
    (sum, { type, durationMs = 0 }) => sum + (type === "command" ? durationMs : 0),
    0,
  );
  const copyMs = (await change.list("work")).length * COPY_MS_PER_FILE;
  const msOf = (files: readonly string[]): number =>
    tests.reduce(
      (left, { file, durationMs }) =>
        left - (files.length === 0 || files.includes(file ?? "") ? 0 : (durationMs ?? 0)),
      checksMs,
    );
  const allowedMs = GRACE_MS + SHARE * checksMs;
  return {
    mayCopy: copyMs <= Math.max(QUICK_MS / 3, checksMs / 2),
    mayRun: (files) => copyMs + msOf(files) <= Math.max(QUICK_MS, SHARE * checksMs),
    fits: checksMs <= allowedMs,
    deadline: Math.min(deadline, Date.now() + allowedMs),
  };
}
