import type { Command } from "commander";
import type { Database } from "../platform/store/database.js";
import { render, style, wantsColour } from "./style.js";

export const EXIT = { ok: 0, failed: 1, usage: 2, person: 3 } as const;

/** What a command may do to the outside world. */
export interface Io {
  readonly json: boolean;
  readonly cwd: string;
  /** Aborted by Ctrl-C or SIGTERM. */
  readonly signal: AbortSignal;
  /** Opened on first use, and closed when the command ends. */
  store(): Promise<Database>;
  /** The command's one result: `value` under `--json`, and otherwise what `text` gives. */
  result(value: unknown, text: () => string): void;
  /** Writes to stdout untouched, for formats that escape their own content. */
  write(text: string): void;
  /** A passing state, on stderr. On a terminal each replaces the last. */
  progress(line: string): void;
  /** A line on stderr that stays. */
  warn(line: string): void;
}

const interrupt = new AbortController();

/** The first signal asks the work to stop cleanly. A second one, or the end of `graceMs`, calls `insist`. */
export function listenForInterrupts(graceMs: number, insist: (reason: unknown) => void): void {
  const { signal } = interrupt;
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.on(name, () => {
      if (signal.aborted) insist(signal.reason);
      interrupt.abort();
      setTimeout(() => insist(signal.reason), graceMs).unref();
    });
  }
}

function createIo(json: boolean): Io & { close(): Promise<void> } {
  let db: Promise<Database> | undefined;
  let progressShown = false;
  const { stdout, stderr } = process;
  const clearProgress = (): void => {
    if (progressShown) stderr.write("\r\u001b[K");
    progressShown = false;
  };
  const write = (text: string): void => {
    clearProgress();
    stdout.write(text);
  };
  const warn = (line: string): void => {
    clearProgress();
    stderr.write(`${render(line, wantsColour(stderr))}\n`);
  };
  return {
    json,
    cwd: process.cwd(),
    signal: interrupt.signal,
    store() {
      db ??= import("../platform/store/open.js").then(({ openStore }) => openStore());
      return db;
    },
    result: (value, text) =>
      write(`${json ? JSON.stringify(value) : render(text(), wantsColour(stdout)).trimEnd()}\n`),
    write,
    warn,
    progress(line) {
      if (!stderr.isTTY) return warn(line);
      clearProgress();
      const fitted = render(line, false)
        .replace(/\s+/g, " ")
        .slice(0, (stderr.columns || 80) - 1);
      stderr.write(render(style.dim(fitted), wantsColour(stderr)));
      progressShown = true;
    },
    async close() {
      clearProgress();
      await (await db?.catch(() => undefined))?.close();
    },
  };
}

/**
 * Wraps a command's body for commander. The body gets the positional arguments and then the options,
 * and may resolve to an exit code. Whatever it throws is printed by `main`.
 */
export function action<Args extends unknown[]>(
  body: (io: Io, ...args: Args) => Promise<number | undefined> | Promise<void>,
): (...args: unknown[]) => Promise<void> {
  return async (...args) => {
    const io = createIo((args.at(-1) as Command).optsWithGlobals().json === true);
    try {
      process.exitCode = (await body(io, ...(args as Args))) ?? EXIT.ok;
    } finally {
      await io.close();
    }
  };
}
