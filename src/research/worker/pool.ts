import { CredenceError } from "../../platform/errors.js";
import type { Database } from "../../platform/store/database.js";
import type { Level, Progress } from "../types.js";
import type { OperationName, OptionsOf, ResultOf } from "./operations.js";
import { partialResult } from "./partial-result.js";
import type { Outcome } from "./protocol.js";
import { startWorker, type Worker } from "./worker.js";

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  level?: Level;
  by?: string;
  /** Operations with the same key take turns. */
  turn?: string;
}

/** Runs research in other processes, so that it holds up nothing and can always be stopped. */
export interface WorkerPool {
  /** Once `signal` is aborted it gives the partial result within a second, or throws if there is none. */
  run<Name extends OperationName>(
    name: Name,
    options: OptionsOf<Name>,
    how?: RunOptions,
  ): Promise<ResultOf<Name>>;
  /** Waits for what is running, and ends the workers. */
  close(): Promise<void>;
}

export interface PoolOptions {
  cwd: string;
  /** Where the workers find the store that `db` opens. Default: the user's own. */
  store?: string;
  db(): Promise<Database>;
  background?: boolean;
}

/** Each can hold the models, at over a gigabyte. Long work leaves one free, so that an edit never waits for it. */
const MAX_WORKERS = 3;
const IDLE_MS = 300_000;
const LONG: readonly OperationName[] = [
  "research",
  "addPaths",
  "addContent",
  "readUploads",
  "factcheck",
  "checkDraft",
  "pullModels",
];

interface Place {
  isLong: boolean;
  turn?: string;
}

export function createWorkerPool({ cwd, store, db, background = false }: PoolOptions): WorkerPool {
  const idle = new Map<Worker, NodeJS.Timeout>();
  const running = new Set<Place>();
  const waiting = new Map<Place, () => void>();

  let onIdle: (() => void) | undefined;

  function admit(): void {
    for (const [place, start] of waiting) {
      const others = [...running];
      const isFull =
        others.length >= MAX_WORKERS ||
        (place.isLong && others.filter(({ isLong }) => isLong).length >= MAX_WORKERS - 1);
      if (isFull || (place.turn && others.some(({ turn }) => turn === place.turn))) continue;
      waiting.delete(place);
      running.add(place);
      start();
    }
    if (running.size === 0) onIdle?.();
  }
  function enter(place: Place, signal?: AbortSignal): Promise<void> {
    return new Promise((done) => {
      const leave = (): void => void (waiting.delete(place) && done());
      signal?.addEventListener("abort", leave, { once: true });
      waiting.set(place, () => {
        signal?.removeEventListener("abort", leave);
        done();
      });
      if (signal?.aborted) leave();
      admit();
    });
  }
  function withdraw(worker: Worker): Worker {
    clearTimeout(idle.get(worker));
    idle.delete(worker);
    return worker;
  }

  return {
    async run(name, options, { signal, onProgress, turn, ...rest } = {}) {
      const place = { isLong: LONG.includes(name), turn };
      await enter(place, signal);
      let outcome: Outcome = { type: "stopped", state: undefined };
      if (running.has(place)) {
        // The one that was used last is the likeliest to have its models loaded.
        const worker = withdraw(
          [...idle.keys()].findLast(({ isAlive }) => isAlive) ?? startWorker(cwd, background),
        );
        outcome = await worker.perform({ name, options, store, cwd, ...rest }, signal, onProgress);
        // A pull leaves a second copy of each model in memory.
        if (name === "pullModels") await worker.end();
        if (worker.isAlive) idle.set(worker, setTimeout(() => withdraw(worker).end(), IDLE_MS).unref());
        running.delete(place);
        admit();
      }
      if (outcome.type === "failed")
        throw new CredenceError(outcome.code, outcome.message, { inPage: outcome.inPage });
      if (outcome.type === "done") return outcome.value as never;
      const partial = await partialResult(
        async () => ({ db: await db(), cwd, ...rest }),
        name,
        options,
        outcome.state,
      );
      if (partial === undefined) throw new CredenceError("cancelled", "Stopped.");
      return partial as never;
    },
    async close() {
      if (running.size > 0) await new Promise<void>((done) => (onIdle = done));
      await Promise.all([...idle.keys()].map((worker) => withdraw(worker).end()));
    },
  };
}
