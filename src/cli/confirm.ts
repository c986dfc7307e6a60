import { createInterface } from "node:readline/promises";
import type { Io } from "./io.js";

/** Asks until the answer is yes, no, or empty for the `usual` one. */
export async function confirm(io: Io, question: string, usual: boolean): Promise<boolean> {
  io.warn("");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close the interface, and would leave the question waiting.
  const closed = new AbortController();
  terminal.once("close", () => closed.abort());
  try {
    for (;;) {
      const answer = (
        await terminal.question(`${question} ${usual ? "[Y/n]" : "[y/N]"} `, { signal: closed.signal })
      ).trim();
      if (/^(?:y|yes|n|no|)$/i.test(answer)) return answer ? /^y/i.test(answer) : usual;
    }
  } finally {
    terminal.close();
  }
}
