import type { Client } from "@temporalio/client";
import { isCredenceError } from "../../platform/errors.js";
import type { Database } from "../../platform/store/database.js";
import type { Flow } from "../flow/flow-types.js";
import type { Plan } from "../plan.js";
import { type RunRow, unheardAnswers, updateRun } from "../store/run-row.js";
import { readPlan } from "../store/step-log.js";
import { ANSWERED_SIGNAL, RESUMED_SIGNAL, WORKFLOW_TYPE } from "./protocol.js";
import { loadPeer, temporalSettings, unreachable } from "./settings.js";

/** The task queue's kind for workflow tasks, in Temporal's protocol. */
const WORKFLOW_TASKS = 1;

async function withClient<T>(work: (client: Client) => Promise<T>): Promise<T> {
  const { connection: options, namespace } = temporalSettings();
  const { Client, Connection } = await loadPeer(import("@temporalio/client"));
  const explain = (cause: unknown): never => {
    throw isCredenceError(cause) ? cause : unreachable(options.address, cause);
  };
  const connection = await Connection.connect({ ...options, connectTimeout: "10 seconds" }).catch(explain);
  try {
    return await work(new Client({ connection, namespace })).catch(explain);
  } finally {
    await connection.close();
  }
}

/** One execution of a run is open at a time. A later one replays the store's journal, as the embedded runtime does. */
async function start(
  client: Client,
  flow: Flow,
  ifOpen: "USE_EXISTING" | "TERMINATE_EXISTING",
): Promise<void> {
  const { taskQueue } = temporalSettings();
  await client.workflow.start(WORKFLOW_TYPE, {
    workflowId: flow.run,
    taskQueue,
    args: [flow],
    workflowIdConflictPolicy: ifOpen,
  });
}

/** `store` runs once the server has answered, so that no run is stored which cannot be started. */
export function startOnTemporal(plan: Plan, store: () => Promise<void>): Promise<void> {
  return withClient(async (client) => {
    await store();
    await start(client, plan.flow, "USE_EXISTING");
  });
}

/** A workflow that has just ended needs neither a signal nor ending. */
function unlessGone(error: Error): void {
  if (error.name !== "WorkflowNotFoundError") throw error;
}

async function signal(client: Client, run: string, items: readonly string[]): Promise<void> {
  for (const item of items) await client.workflow.getHandle(run).signal(ANSWERED_SIGNAL, item);
}

export function signalAnswers(run: string, items: readonly string[]): Promise<void> {
  return withClient((client) => signal(client, run, items));
}

/** Makes sure that a run which is not over has an open workflow, and that it knows of every answer and of no pause. */
export function continueOnTemporal(db: Database, row: RunRow, warn?: (line: string) => void): Promise<void> {
  return withClient(async (client) => {
    const { namespace, taskQueue } = temporalSettings();
    const stopped = row.status === "stopped";
    if (stopped) await updateRun(db, row.id, { status: "queued", stopped_by: null, reason: null });
    // The execution that stopped may not have closed yet, and has nothing left to do.
    await start(client, (await readPlan(db, row.id)).flow, stopped ? "TERMINATE_EXISTING" : "USE_EXISTING");
    await signal(client, row.id, await unheardAnswers(db, row)).catch(unlessGone);
    await client.workflow.getHandle(row.id).signal(RESUMED_SIGNAL).catch(unlessGone);
    if (!warn) return;
    const queue = { namespace, taskQueue: { name: taskQueue }, taskQueueType: WORKFLOW_TASKS };
    const { pollers } = await client.workflowService.describeTaskQueue(queue);
    if (pollers.length === 0) warn("Waiting for a worker. Start one with: credence worker");
  });
}

/** Its running steps learn of it at their next heartbeat, and end their agents. */
export function cancelOnTemporal(run: string): Promise<void> {
  return withClient(async (client) => {
    await client.workflow.getHandle(run).terminate("cancelled").catch(unlessGone);
  });
}
