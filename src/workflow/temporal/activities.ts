import { codeOf, messageOf } from "../../platform/errors.js";
import { findRepository } from "../../platform/git.js";
import type { Database } from "../../platform/store/database.js";
import { getItem } from "../../records/inbox.js";
import { keepAccepted } from "../accepted.js";
import { isPause } from "../flow/runtime.js";
import type { Plan } from "../plan.js";
import { performStep } from "../steps/perform.js";
import { remoteOf } from "../steps/remote.js";
import { markWaiting, openQuestions, readRun } from "../store/run-row.js";
import { readPlan } from "../store/step-log.js";
import type { Activities } from "./protocol.js";

const HEARTBEAT_MS = 2000;
/** Git's remote may be away for a moment. The store may be away for any time. */
const MAX_TRIES = 5;
const MAX_CACHED_PLANS = 200;

/** The part of Temporal's activity context that is used. */
export interface ActivityContext {
  info: { attempt: number };
  cancellationSignal: AbortSignal;
  heartbeat(): void;
}

export interface WorkerSetting {
  db: Database;
  /** The worker's own clone for this run, if it has one. */
  checkoutFor(plan: Plan): string | undefined;
  context(): ActivityContext;
  progress?: (line: string) => void;
}

/** A worker that starts inside a clone of a run's remote works from it, and so has its dependencies. */
export async function findCheckout(cwd: string): Promise<WorkerSetting["checkoutFor"]> {
  const root = (await findRepository(cwd).catch(() => undefined))?.root;
  const remote = root && (await remoteOf(root));
  return (plan) => (plan.remote && plan.remote === remote ? root : undefined);
}

export function createActivities({ db, checkoutFor, context, progress }: WorkerSetting): Activities {
  const plans = new Map<string, Plan>();
  async function planOf(run: string): Promise<Plan> {
    if (plans.size >= MAX_CACHED_PLANS) plans.clear();
    const plan = plans.get(run) ?? (await readPlan(db, run));
    plans.set(run, plan);
    return plan;
  }
  return {
    async step(run, call) {
      const activity = context();
      const cancelled = new AbortController();
      const signal = AbortSignal.any([activity.cancellationSignal, cancelled.signal]);
      const beat = setInterval(() => {
        activity.heartbeat();
        readRun(db, run).then(
          (row) => row.stopped_by === "cancelled" && cancelled.abort(),
          () => {},
        );
      }, HEARTBEAT_MS);
      try {
        const plan = await planOf(run);
        progress?.(`${run}: ${call.name}${call.step && ` in step ${call.step}`}`);
        const outcome = await performStep({ db, plan, signal, checkout: checkoutFor(plan) }, call);
        if (isPause(outcome)) await keepAccepted(db, run, checkoutFor(plan));
        return outcome;
      } catch (error) {
        const isUnknown = codeOf(error) === "not-found";
        if (isUnknown)
          progress?.(
            `${run} is not in this worker's store. Give every worker the same CREDENCE_DATABASE_URL.`,
          );
        const mayPass =
          signal.aborted || isUnknown || call.name === "finish" || /^store-/.test(codeOf(error) ?? "");
        if (!cancelled.signal.aborted && (mayPass || activity.info.attempt < MAX_TRIES)) throw error;
        return { stop: { by: "error", reason: messageOf(error) } };
      } finally {
        clearInterval(beat);
      }
    },
    async rest(run, items) {
      await markWaiting(db, run, items);
      const open = await openQuestions(db, run);
      return items.filter((item) => !open.has(item));
    },
    isAnswered: async (item) => (await getItem(db, item)).status !== "open",
  };
}
