// Parsing and comparing cannot be interrupted, so on large input they run in a thread, which can be ended.
import { once } from "node:events";
import { CredenceError, describeError } from "./errors.js";
import { packagePath } from "./paths.js";
import type { Queries } from "./store/database.js";

/** Functions that the thread may call. Their arguments and results are plain data. */
type Host = Readonly<Record<string, ((...args: never[]) => unknown) | undefined>>;
type Outcome = { value: unknown } | { error: { code: string; message: string } };
type Call = { id: number; name: string; args: never[] };

async function outcomeOf(work: () => unknown): Promise<Outcome> {
  try {
    return { value: await work() };
  } catch (error) {
    return { error: describeError(error) };
  }
}

function unwrapped(outcome: Outcome): unknown {
  if ("value" in outcome) return outcome.value;
  throw new CredenceError(outcome.error.code, outcome.error.message);
}

/**
 * Runs the entry that bin.ts has for `name`, and gives its result. Once `signal` aborts it throws, and the
 * thread ends at once, with its processes and temporary folders.
 */
export async function inThread<T>(name: string, data: unknown, host: Host, signal?: AbortSignal): Promise<T> {
  const { Worker } = await import("node:worker_threads");
  const worker = new Worker(packagePath("dist/credence.cjs"), {
    argv: ["--thread", name],
    execArgv: [],
    workerData: data,
  });
  let ended: Outcome = { error: { code: "internal", message: "A thread ended with no result." } };
  worker.on("message", async (message: Call | Outcome) => {
    if ("id" in message)
      return worker.postMessage([message.id, await outcomeOf(() => host[message.name]?.(...message.args))]);
    ended = message;
    await worker.terminate();
  });
  try {
    await once(worker, "exit", { signal });
    return unwrapped(ended) as T;
  } finally {
    void worker.terminate();
  }
}

/** The thread's side. `call` makes the stand-in for a function of the host. */
export async function serveThread<Data>(
  work: (data: Data, call: <T>(name: string) => (...args: unknown[]) => Promise<T>) => Promise<unknown>,
): Promise<void> {
  const { parentPort, workerData } = await import("node:worker_threads");
  const waiting: ((outcome: Outcome) => void)[] = [];
  parentPort?.on("message", ([id, outcome]: [number, Outcome]) => waiting[id]?.(outcome));
  const call =
    <T>(name: string) =>
    (...args: unknown[]): Promise<T> =>
      new Promise<Outcome>((done) =>
        parentPort?.postMessage({ id: waiting.push(done) - 1, name, args }),
      ).then(unwrapped) as Promise<T>;
  parentPort?.postMessage(await outcomeOf(() => work(workerData, call)));
}

/** The store that the host gave with `lend`. It has no transactions. */
export function lentStore(dialect: Queries["dialect"], call: (name: string) => unknown): Queries {
  return { dialect, all: call("all"), get: call("get"), run: call("run") } as Queries;
}

export function lend(db: Queries | undefined): Host {
  return { all: db?.all, get: db?.get, run: db?.run };
}
