import { type Command, Option } from "commander";
import * as z from "zod";
import { type ResearchContext, researchContext } from "../research/context.js";
import type { Level } from "../research/types.js";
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

export async function contextFor(io: Io, { level }: ResearchFlags = {}): Promise<ResearchContext> {
  return researchContext({
    db: await io.store(),
    cwd: io.cwd,
    level,
    signal: io.signal,
    onProgress: ({ role, loop, message }) =>
      io.progress(
        role === "Librarian" ? message : `${role}${loop ? `, refinement ${loop}` : ""}: ${message}`,
      ),
  });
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
