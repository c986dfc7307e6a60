import { newId } from "../platform/ids.js";
import type { Progress } from "./types.js";

/** What a job is for. */
export interface JobSpec {
  kind: "research" | "ingest" | "factcheck" | "pull";
  /** The map, the knowledge base or the draft. Empty for a pull. */
  subject: string;
  kb: string | null;
  title: string;
  by: string;
}

/** Long work that goes on whether or not anyone is waiting for it. */
export interface Job extends JobSpec {
  id: string;
  status: "running" | "done" | "stopped" | "failed";
  startedAt: number;
  /** Its latest steps, in order. Empty while it waits for its turn. */
  progress: Progress[];
  /** Partial if it was stopped. */
  result: unknown;
  error: unknown;
}

export type JobWork = (how: {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}) => Promise<unknown>;

export interface JobList {
  /** If `work` throws at once there is no job. */
  start(spec: JobSpec, work: JobWork): Job;
  /** The newest first. */
  all(): Job[];
  /** Resolves when it has ended. */
  stop(id: string): Promise<void>;
}

const MAX_STEPS = 60;
const ENDED_JOBS_KEPT = 200;

/** Jobs are remembered for as long as this process lives. What they made is in the store. */
export function createJobList(stopping: AbortSignal, onChange: (job: Job) => void): JobList {
  const jobs = new Map<string, { job: Job; stop(): Promise<void> }>();
  return {
    start(spec, work) {
      const stopper = new AbortController();
      const { signal } = stopper;
      const abort = (): void => stopper.abort();
      const job: Job = {
        ...spec,
        id: newId("job"),
        status: "running",
        startedAt: Date.now(),
        progress: [],
        result: null,
        error: null,
      };
      function onProgress(progress: Progress): void {
        // A count that goes up is one step.
        const before =
          progress.role === "Librarian" && job.progress.at(-1)?.role === "Librarian" ? -1 : undefined;
        job.progress = [...job.progress.slice(-MAX_STEPS, before), progress];
        onChange(job);
      }
      function end(outcome: Partial<Job>): void {
        stopping.removeEventListener("abort", abort);
        Object.assign(job, outcome, signal.aborted && { status: "stopped", error: null });
        const ended = [...jobs.values()].filter((each) => each.job.status !== "running");
        for (const old of ended.slice(0, -ENDED_JOBS_KEPT)) jobs.delete(old.job.id);
        onChange(job);
      }
      if (stopping.aborted) abort();
      const ended = work({ signal, onProgress }).then(
        (result) => end({ status: "done", result }),
        (error: unknown) => end({ status: "failed", error }),
      );
      stopping.addEventListener("abort", abort);
      jobs.set(job.id, {
        job,
        stop() {
          abort();
          return ended;
        },
      });
      onChange(job);
      return job;
    },
    all: () => [...jobs.values()].map(({ job }) => job).reverse(),
    stop: async (id) => jobs.get(id)?.stop(),
  };
}
