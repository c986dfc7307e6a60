import { setPriority } from "node:os";
import { packagePath } from "../../platform/paths.js";
import { signalGroup, startProcess } from "../../platform/process.js";
import type { Progress } from "../types.js";
import type { FromWorker, Outcome, Task } from "./protocol.js";

/** Our side of one worker process. */
export interface Worker {
  readonly isAlive: boolean;
  /** After `signal` it resolves within the grace, with the last checkpoint if the process had to be killed. */
  perform(task: Task, signal?: AbortSignal, onProgress?: (progress: Progress) => void): Promise<Outcome>;
  end(): Promise<void>;
}

/** How long a task has to stop by itself, which keeps its models loaded. A parser or a model cannot be interrupted. */
const GRACE_MS = 300;
const END_MS = 2000;
/** Any lower, and a busy machine starves it. */
const BACKGROUND_PRIORITY = 3;

function crashed(said: string): Outcome {
  const cause = /heap|memory|^$/i.test(said) ? "it may have run out of memory" : said.trim().split("\n")[0];
  const message = `The process that reads documents and runs models has died (${cause}). What it had saved is kept. Try again, with less at a time.`;
  return { type: "failed", code: "worker-unavailable", message };
}

/** A `background` worker gives way to its parent when they want the same core. */
export function startWorker(cwd: string, background: boolean): Worker {
  const child = startProcess([process.execPath, packagePath("dist/research-worker.js")], { cwd, ipc: true });
  let [isAlive, said] = [true, ""];
  child.stdout?.resume();
  child.stderr?.on("data", (chunk: Buffer) => {
    said = (said + chunk).slice(-2000);
    if (process.env.CREDENCE_DEBUG) process.stderr.write(chunk);
  });
  const exited = new Promise<void>((done) => child.once("exit", () => done()).on("error", () => done())).then(
    () => {
      isAlive = false;
    },
  );
  function kill(): void {
    isAlive = false;
    signalGroup(child, "SIGKILL");
  }
  try {
    if (background && child.pid) setPriority(child.pid, BACKGROUND_PRIORITY);
  } catch {
    // Ours is already lower.
  }
  return {
    get isAlive() {
      return isAlive;
    },
    async perform(task, signal, onProgress) {
      let state: unknown;
      let timer: NodeJS.Timeout | undefined;
      const stop = (): void => {
        child.send("stop", () => {});
        timer = setTimeout(kill, GRACE_MS);
      };
      const answered = new Promise<Outcome>((done) =>
        child.on("message", (message: FromWorker) => {
          if (message.type === "progress") onProgress?.(message.progress);
          else if (message.type === "checkpoint") state = message.state;
          else if (message.type === "warning") process.emitWarning(message.text, "CredenceWarning");
          else done(message);
        }),
      );
      child.send(task, () => {});
      if (signal?.aborted) stop();
      else signal?.addEventListener("abort", stop);
      const outcome = await Promise.race([answered, exited]);
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      child.removeAllListeners("message");
      return outcome ?? (signal?.aborted ? { type: "stopped", state } : crashed(said));
    },
    async end() {
      const timer = setTimeout(kill, END_MS);
      if (child.connected) child.disconnect();
      await exited;
      clearTimeout(timer);
    },
  };
}
