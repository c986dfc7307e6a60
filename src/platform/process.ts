import { type ChildProcess, spawn } from "node:child_process";
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { BoundedOutput } from "./bounded-output.js";

export interface StartOptions {
  cwd: string;
  /** The whole environment. Default: this process's. */
  env?: NodeJS.ProcessEnv;
  /** Whether the group also ends if this process is killed outright. Default true; it costs a shell. */
  tethered?: boolean;
  /** Opens a channel for `send`, to a program that is Node. */
  ipc?: boolean;
}

export interface RunOptions extends StartOptions {
  timeoutMs: number;
  /** Written to stdin, which is then closed. Without it stdin is closed at once. */
  input?: string | Uint8Array;
  /** For each stream. Past it the start and the end are kept. Default 8 MB. */
  maxOutputBytes?: number;
  signal?: AbortSignal;
  /** What asks it to stop at its deadline. Default SIGTERM. */
  stopSignal?: NodeJS.Signals;
  /** How long it then has to stop. Default half a second, which is all that it gets once cancelled. */
  graceMs?: number;
  /** Sees all output as it comes, whatever the limit. */
  onOutput?: (chunk: Buffer, stream: "stdout" | "stderr") => void;
}

export interface ProcessResult {
  /** The clock decides: a process that exits 0 after its deadline is still `timed-out`. */
  kind: "exited" | "timed-out" | "cancelled" | "not-started";
  /** Null when a signal ended it, or when `kind` is not `exited`. */
  exitCode: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stdoutBytes: Buffer;
  /** For `not-started`, the reason. */
  stderr: string;
  truncated: boolean;
  durationMs: number;
}

/** Short enough that a deadline holds to within a second. */
const KILL_GRACE_MS = 500;
const MAX_TIMER_MS = 2 ** 31 - 1;
// Descriptor 3 is a pipe from us. However we die, the read returns and the watcher ends its own group.
const TETHER = '( (read _ <&3; kill -KILL 0) >/dev/null 2>&1 </dev/null & ); exec "$@" 3<&-';

/** The full path of a program, or undefined if it cannot be run from there. */
export function findProgram(
  program: string,
  env: NodeJS.ProcessEnv = process.env,
  cwd: string = process.cwd(),
): string | undefined {
  const folders = program.includes("/") ? [""] : (env.PATH ?? "/usr/bin:/bin").split(delimiter);
  return folders
    .map((folder) => resolve(cwd, folder, program))
    .find((path) => {
      try {
        if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Signals a child's whole process group. A group that has already ended is no error. */
export function signalGroup(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (child.pid !== undefined) process.kill(-child.pid, signal);
  } catch {
    // Nothing is left to end.
  }
}

/** Starts a program as the leader of a new process group, with piped streams. For two-way protocols. */
export function startProcess(argv: readonly string[], options: StartOptions): ChildProcess {
  const { cwd, env, tethered = true } = options;
  const [program = "", ...args] = tethered ? ["/bin/sh", "-c", TETHER, "sh", ...argv] : argv;
  const child = spawn(program, args, {
    cwd,
    env,
    detached: true,
    stdio: [...Array(tethered ? 4 : 3).fill("pipe"), ...(options.ipc ? ["ipc"] : [])],
    serialization: "advanced",
  });
  // A program may exit without reading its input.
  child.stdin?.on("error", () => {});
  child.stdio[3]?.on("error", () => {});
  child.once("exit", () => {
    signalGroup(child, "SIGKILL");
    child.stdio[3]?.destroy();
  });
  return child;
}

/** Runs a program to its end or its deadline, and leaves none of its process group behind. Never throws. */
export function runProcess(argv: readonly string[], options: RunOptions): Promise<ProcessResult> {
  const started = performance.now();
  const limit = options.maxOutputBytes ?? 8 * 1024 * 1024;
  const output = { stdout: new BoundedOutput(limit), stderr: new BoundedOutput(limit) };
  let kind: ProcessResult["kind"] = "exited";
  const result = (exitCode: number | null, signal: NodeJS.Signals | null): ProcessResult => {
    const stdoutBytes = output.stdout.bytes();
    return {
      kind,
      exitCode: kind === "exited" ? exitCode : null,
      signal,
      stdout: stdoutBytes.toString(),
      stdoutBytes,
      stderr: output.stderr.bytes().toString(),
      truncated: output.stdout.truncated || output.stderr.truncated,
      durationMs: Math.round(performance.now() - started),
    };
  };
  const never = (why: ProcessResult["kind"], stderr: string): ProcessResult => ({
    ...result(null, null),
    kind: why,
    stderr,
  });

  if (options.signal?.aborted) return Promise.resolve(never("cancelled", ""));
  if (!existsSync(options.cwd))
    return Promise.resolve(never("not-started", `the folder ${options.cwd} does not exist`));
  if (!findProgram(argv[0] ?? "", options.env, options.cwd)) {
    return Promise.resolve(never("not-started", `${argv[0]} is not installed, or not on PATH`));
  }

  return new Promise<ProcessResult>((done) => {
    const child = startProcess(argv, options);
    const timers: NodeJS.Timeout[] = [];
    const stop = (why: "timed-out" | "cancelled"): void => {
      const graceMs = (why === "timed-out" && options.graceMs) || KILL_GRACE_MS;
      timers.push(setTimeout(() => signalGroup(child, "SIGKILL"), graceMs));
      if (kind !== "exited") return;
      kind = why;
      signalGroup(child, (why === "timed-out" && options.stopSignal) || "SIGTERM");
    };
    const cancel = (): void => stop("cancelled");
    const disarm = (): void => {
      for (const timer of timers) clearTimeout(timer);
      options.signal?.removeEventListener("abort", cancel);
    };
    timers.push(setTimeout(() => stop("timed-out"), Math.min(options.timeoutMs, MAX_TIMER_MS)));
    options.signal?.addEventListener("abort", cancel);
    child.once("error", (error) => {
      disarm();
      done(never("not-started", error.message));
    });
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream]?.on("data", (chunk: Buffer) => {
        output[stream].add(chunk);
        options.onOutput?.(chunk, stream);
      });
    }
    child.stdin?.end(options.input);
    child.once("exit", () => {
      disarm();
      // A daemon that left the group can hold the pipes open for ever. The immediate lets pending reads land.
      const closePipes = (): void => {
        for (const stream of child.stdio) stream?.destroy();
      };
      timers.push(setTimeout(() => setImmediate(closePipes), KILL_GRACE_MS));
    });
    child.once("close", (exitCode, signal) => {
      disarm();
      done(result(exitCode, signal));
    });
  }).catch((error: Error) => never("not-started", error.message));
}

/** Runs a line of the user's own configuration in `sh`. Never build `script` from an agent's text. */
export function runShell(script: string, options: RunOptions): Promise<ProcessResult> {
  return runProcess(["/bin/sh", "-c", script], options);
}

/** Makes any text one literal word for `sh`. */
export function shellQuote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
