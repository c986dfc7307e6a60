// Which test files to run next, and for how long. Pure.
import type { SuiteFile } from "./reach/reach.js";
import type { SuiteHistory } from "./remembered.js";

export interface Progress {
  /** Those that have not run, nearest first. */
  left: readonly SuiteFile[];
  /** How many tests each batch so far declared, and how long it took. */
  done: readonly { declared: number; durationMs: number }[];
  spentMs: number;
  /** What the check had when it began. */
  budgetMs: number;
}

/** A suite that takes no longer than this is run whole. */
export const QUICK_MS = 15_000;
/** The shares of the budget after which no more files of each kind are run. */
const SHARE = { whereFewReach: 3 / 5, near: 1 / 3, farWhileFewRan: 1 / 5, far: 1 / 8 };
/** Until this many tests have run, far files get longer. */
const ENOUGH_TESTS = 800;
/** A suite may have been slow only because the machine was busy. */
const RETRY_WHOLE_MS = 24 * 3600_000;
const GROWTH = 4;
const SMALL_BATCH = 50;
const SMALL_SUITE = 300;
const MAX_FILES = 200;
const MAX_START_MS = 5000;

export function declaredIn(files: readonly Pick<SuiteFile, "declared">[]): number {
  return files.reduce((sum, { declared }) => sum + declared, 0);
}

/** By the quickest batch, since small ones are mostly the runner's start. */
function msPerTest({ done }: Progress): number {
  return Math.min(...done.map(({ declared, durationMs }) => durationMs / Math.max(declared, SMALL_BATCH)));
}

/** Null when what is left is not worth the wait. Without `limitMs` the batch may take all the time there is. */
export function nextBatch(
  progress: Progress,
  { fileMs }: SuiteHistory,
): { files: SuiteFile[]; limitMs?: number } | null {
  const { left, done, spentMs, budgetMs } = progress;
  const nearest = left.filter(({ nearness }) => nearness === "nearest");
  if (nearest.length > 0) return { files: nearest.slice(0, MAX_FILES) };
  const reaching = left.filter(({ nearness }) => nearness !== "apart");
  const isFew = reaching.every(({ nearness }) => nearness === "near");
  const limitFor = ({ nearness }: SuiteFile, tests: number): number => {
    const far = tests < ENOUGH_TESTS ? SHARE.farWhileFewRan : SHARE.far;
    const share = isFew ? SHARE.whereFewReach : nearness === "near" ? SHARE.near : far;
    return budgetMs * share - spentMs;
  };
  const rate = done.length > 0 ? msPerTest(progress) : 0;
  const size = Math.max(SMALL_BATCH, declaredIn(left) / 40, GROWTH * (done.at(-1)?.declared ?? 0));
  const files: SuiteFile[] = [];
  let expectedMs = done.length > 0 ? Math.min(MAX_START_MS, ...done.map(({ durationMs }) => durationMs)) : 0;
  for (const file of reaching) {
    const leftMs = limitFor(file, declaredIn([...done, ...files])) - expectedMs;
    if (leftMs <= 0 || declaredIn(files) >= size || files.length === MAX_FILES) break;
    // One that is known not to fit would only keep the others from running.
    if ((fileMs[file.path] ?? 0) > leftMs) continue;
    files.push(file);
    expectedMs += fileMs[file.path] ?? file.declared * rate;
  }
  return files[0] ? { files, limitMs: limitFor(files[0], declaredIn(done)) } : null;
}

/** Whether the whole suite may be quick, going by what has run. A small one gets the benefit of the doubt. */
export function mayBeQuick(progress: Progress, total: number, { whole }: SuiteHistory, now: number): boolean {
  const wasSlow = whole && whole.ms > QUICK_MS && now - whole.at < RETRY_WHOLE_MS;
  if (progress.done.length === 0 || wasSlow || progress.spentMs > QUICK_MS) return false;
  return total <= SMALL_SUITE || total * msPerTest(progress) <= QUICK_MS;
}
