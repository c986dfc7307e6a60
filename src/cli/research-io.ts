import { type Command, Option } from "commander";
import * as z from "zod";
import { CredenceError } from "../platform/errors.js";
import type { AddResult, Level, Progress } from "../research/types.js";
import { count } from "../research/wording.js";
import type { OperationName, OptionsOf, ResultOf } from "../research/worker/operations.js";
import { createWorkerPool } from "../research/worker/pool.js";
import type { Io } from "./io.js";
import { wholeNumber } from "./options.js";

export interface ResearchFlags {
  kb?: string;
  level?: Level;
}

export const batchLine = z.object({ text: z.string() });

export function kbOption(): Option {
  return new Option("--kb <name>", 'the knowledge base (default: "default")');
}

export function levelOption(): Option {
  const meaning = "1 words alone, 2 local models, 3 a language model (default: the highest set up)";
  return new Option("--level <n>", meaning).argParser(wholeNumber(1, 3));
}

function progressTo(io: Io): (progress: Progress) => void {
  return ({ role, loop, message }) =>
    io.progress(role === "Librarian" ? message : `${role}${loop ? `, refinement ${loop}` : ""}: ${message}`);
}

export type Run = <Name extends OperationName>(
  name: Name,
  options: OptionsOf<Name>,
) => Promise<ResultOf<Name>>;

/** Lends a worker process, so that Ctrl-C is heard even in the middle of a parser or a model. */
export async function withWorker<T>(
  io: Io,
  { level }: ResearchFlags,
  work: (run: Run) => Promise<T>,
): Promise<T> {
  const workers = createWorkerPool({ cwd: io.cwd, db: io.store });
  const how = { level, signal: io.signal, onProgress: progressTo(io) };
  try {
    return await work((name, options) => workers.run(name, options, how));
  } finally {
    await workers.close();
  }
}

/** Adds to a knowledge base. If it is stopped, the error says what was saved. */
export async function addPaths(io: Io, run: Run, options: OptionsOf<"addPaths">): Promise<AddResult> {
  const result = await run("addPaths", options);
  if (!io.signal.aborted) return result;
  const saved = count(result.added + result.updated, "document");
  throw new CredenceError("cancelled", `Stopped, with ${saved} saved. Run it again to go on from there.`);
}

/** The words of an unquoted argument as one text. It fails unless there is exactly one of that and `--batch`. */
export function textOrBatch(
  command: Command,
  words: readonly string[],
  batch: string | undefined,
  what: string,
): string {
  if (words.length > 0 === (batch !== undefined)) command.error(`Give either a ${what} or --batch FILE.`);
  return words.join(" ");
}
