// Parsing and comparing cannot be interrupted, so on a large change they run in a thread, which can be ended.
import { once } from "node:events";
import type { Check } from "../../platform/config/check.js";
import { packagePath } from "../../platform/paths.js";
import type { Change } from "../change/change.js";
import type { CommandContext } from "../oracles/command/context.js";
import type { OracleContext, OracleResult } from "../oracles/oracle.js";

/** Below this, reading the change takes less time than starting a thread. */
const LARGE_CHARS = 60_000;
const MS_PER_CHAR = 0.005;
const MAX_RESERVED_SHARE = 0.25;
/** How far past the budget the thread may go. */
const OVERRUN_MS = 500;

type Live = "change" | "signal" | "progress";

/** What the thread is started with. The rest of the context holds functions, and is made anew there. */
export interface Assignment {
  check: Check;
  change: Omit<Change, "patch" | "read" | "list">;
  context: Omit<OracleContext, Live | "db" | "request" | "withScratch" | "commandContext">;
  commandContext: Omit<CommandContext, Live>;
  request: string;
}

export type Report = { progress: string } | { result: OracleResult };

function sizeOf({ files }: Change): number {
  return files.reduce((sum, { before, after }) => sum + Math.max(before?.length ?? 0, after?.length ?? 0), 0);
}

export function isLarge(change: Change): boolean {
  return sizeOf(change) > LARGE_CHARS;
}

/** The deadline for running things, early enough that a large change can still be read after them. */
export function lessReadingTime(deadline: number, change: Change): number {
  if (!isLarge(change)) return deadline;
  const left = Math.max(0, deadline - Date.now());
  return deadline - Math.min(sizeOf(change) * MS_PER_CHAR, left * MAX_RESERVED_SHARE);
}

function assignmentOf(check: Check, whole: OracleContext): Assignment {
  const { change, signal, progress, db, request, withScratch, commandContext, ...context } = whole;
  const { patch, read, list, ...files } = change;
  const plain = { ...(commandContext as CommandContext), change: null, signal: null, progress: null };
  return { check, change: files, context, commandContext: plain, request: request.text };
}

/**
 * Runs a check that needs no store in a thread of its own. Null if it was ended at `deadline`. The
 * processes and copies that it had end with it.
 */
export async function runApart(
  check: Check,
  context: OracleContext,
  deadline: number,
): Promise<OracleResult | null> {
  const { Worker } = await import("node:worker_threads");
  const worker = new Worker(packagePath("dist/credence.cjs"), {
    argv: ["--check-thread"],
    workerData: assignmentOf(check, context),
    execArgv: [],
  });
  let result: OracleResult | null = null;
  const end = (): void => void worker.terminate();
  worker.on("message", (report: Report) => {
    if ("progress" in report) return context.progress(report.progress);
    result = report.result;
    end();
  });
  const left = deadline + OVERRUN_MS - Date.now();
  const timer = left < 2 ** 31 ? setTimeout(end, left) : undefined;
  try {
    await once(worker, "exit", { signal: context.signal });
    return result;
  } finally {
    clearTimeout(timer);
    end();
  }
}
