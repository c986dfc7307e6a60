import { once } from "node:events";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../platform/errors.js";
import { packagePath, stateFolder } from "../../platform/paths.js";
import type { Database } from "../../platform/store/database.js";
import { tidyFinished } from "../prune.js";
import { isOver, type RunRow, unheardAnswers } from "../store/run-row.js";
import { readPlan } from "../store/step-log.js";
import { createActivities, findCheckout, type WorkerSetting } from "./activities.js";
import { signalAnswers } from "./client.js";
import { loadPeer, temporalSettings, unreachable } from "./settings.js";
import { storedPayloads } from "./stored-payloads.js";

const SWEEP_MS = 15_000;

export interface WorkerOptions {
  cwd: string;
  /** How many steps may run at once. */
  jobs: number;
  signal: AbortSignal;
  onReady?: (where: { address: string; namespace: string; taskQueue: string }) => void;
  progress?: (line: string) => void;
}

/** Sends again any signal that was lost, as when the process that stored an answer then died. */
async function resendAnswers(db: Database): Promise<void> {
  const rows = await db.all<RunRow>(
    `SELECT * FROM runs WHERE runtime = 'temporal' AND status = 'waiting'
     AND EXISTS (SELECT 1 FROM inbox WHERE inbox.run = runs.id AND inbox.status <> 'open' AND runs.waiting_on LIKE '%' || inbox.id || '%')`,
  );
  await Promise.all(rows.map(async (row) => signalAnswers(row.id, await unheardAnswers(db, row))));
}

/** A run's last step cleans up only the machine that it ran on. */
async function tidyOwnFolders(
  db: Database,
  checkoutFor: WorkerSetting["checkoutFor"],
  done: Set<string>,
): Promise<void> {
  for (const run of readdirSync(stateFolder("runs")).filter((name) => !done.has(name))) {
    const row = await db.get<RunRow>("SELECT * FROM runs WHERE id = ? AND runtime = 'temporal'", [run]);
    if (!row || !isOver(row)) continue;
    if ((await tidyFinished(db, row, { checkout: checkoutFor(await readPlan(db, run)) })).length > 0)
      done.add(run);
  }
}

/** Takes steps from Temporal until `signal` aborts. Steps that are running then end, and go to another worker. */
export async function runWorker(
  db: Database,
  { cwd, jobs, signal, onReady, progress }: WorkerOptions,
): Promise<void> {
  const { connection: options, namespace, taskQueue } = temporalSettings();
  const [{ DefaultLogger, NativeConnection, Runtime, Worker }, { Context }] = await loadPeer(
    Promise.all([import("@temporalio/worker"), import("@temporalio/activity")]),
  );
  const logger = new DefaultLogger("WARN", ({ message, meta }) =>
    progress?.(meta?.error ? `${message}: ${messageOf(meta.error)}` : message),
  );
  Runtime.install({
    logger,
    shutdownSignals: [],
    telemetryOptions: { logging: { filter: { core: "ERROR", other: "ERROR" }, forward: {} } },
  });
  const explain = (cause: unknown): never => {
    throw unreachable(options.address, cause);
  };
  const connection = await NativeConnection.connect(options).catch(explain);
  const checkoutFor = await findCheckout(cwd);
  const stopped = new AbortController();
  const sweep = async (): Promise<void> => {
    const done = new Set<string>();
    while (await sleep(SWEEP_MS, true, stopped).catch(() => false)) {
      for (const chore of [() => resendAnswers(db), () => tidyOwnFolders(db, checkoutFor, done)]) {
        await chore().catch((error: unknown) => progress?.(messageOf(error)));
      }
    }
  };
  const sweeping = sweep();
  try {
    const worker = await Worker.create({
      connection,
      namespace,
      taskQueue,
      workflowsPath: packagePath("dist/temporal-workflow.js"),
      activities: createActivities({ db, checkoutFor, progress, context: () => Context.current() }),
      dataConverter: { payloadCodecs: [storedPayloads(db)] },
      maxConcurrentActivityTaskExecutions: jobs,
      maxHeartbeatThrottleInterval: "5 seconds",
    }).catch(explain);
    onReady?.({ address: options.address, namespace, taskQueue });
    await worker.runUntil(async () => signal.aborted || once(signal, "abort"));
  } finally {
    stopped.abort();
    await sweeping;
    await connection.close();
  }
}
