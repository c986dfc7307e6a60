import type { Dialect } from "../../platform/store/database.js";
import { inThread, lend } from "../../platform/thread.js";
import type { Change } from "../change/change.js";
import type { CommandContext } from "../oracles/command/context.js";
import { ORACLES } from "../oracles/index.js";
import type { OracleContext } from "../oracles/oracle.js";
import { type Job, perform, type ResultOf } from "./job.js";

/** Below this, reading the change takes less time than starting a thread. */
const LARGE_CHARS = 60_000;
const MS_PER_CHAR = 0.005;
/** A command that is stopped at its deadline takes this long to end and report. */
const STOPPING_MS = 1500;
const MAX_RESERVED_SHARE = 0.25;
/** How far past the budget the thread may go. */
const OVERRUN_MS = 400;

type Live = "change" | "signal" | "progress";

/** What the thread is started with. The rest of the context holds functions, and is made anew there. */
export interface Assignment {
  job: Job;
  dialect: Dialect;
  change: Omit<Change, "patch" | "read" | "list">;
  context: Omit<OracleContext, Live | "db" | "request" | "withScratch" | "commandContext">;
  commandContext: Omit<CommandContext, Live>;
  request: string;
}

function sizeOf({ files }: Change): number {
  return files.reduce((sum, { before, after }) => sum + Math.max(before?.length ?? 0, after?.length ?? 0), 0);
}

/** The deadline for running things, early enough that a large change can still be read after them. */
export function lessReadingTime(deadline: number, change: Change): number {
  if (sizeOf(change) <= LARGE_CHARS) return deadline;
  const left = Math.max(0, deadline - Date.now());
  return deadline - Math.min(STOPPING_MS + sizeOf(change) * MS_PER_CHAR, left * MAX_RESERVED_SHARE);
}

function assignmentOf(job: Job, whole: OracleContext): Assignment {
  const { change, signal, progress, db, request, withScratch, commandContext, ...context } = whole;
  const { patch, read, list, ...files } = change;
  const plain = { ...(commandContext as CommandContext), change: null, signal: null, progress: null };
  return { job, dialect: db.dialect, change: files, context, commandContext: plain, request: request.text };
}

/** Does a job, in a thread if it parses a large change. Null if that thread had to be ended at the budget. */
export async function runJob<Given extends Job>(
  job: Given,
  context: OracleContext,
): Promise<ResultOf<Given> | null> {
  const { change, db, progress, signal, deadline, endsAt = deadline } = context;
  const parses = !("check" in job) || ORACLES[job.check.type].parses;
  if (!parses || sizeOf(change) <= LARGE_CHARS) return perform(job, context);
  const late = new AbortController();
  const left = endsAt + OVERRUN_MS - Date.now();
  const timer = left < 2 ** 31 ? setTimeout(() => late.abort(), left) : undefined;
  try {
    const host = { ...lend(db), progress };
    return await inThread("check", assignmentOf(job, context), host, AbortSignal.any([signal, late.signal]));
  } catch (error) {
    if (late.signal.aborted) return null;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
