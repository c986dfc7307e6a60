import { CredenceError } from "../platform/errors.js";

const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  bodyBytes: MEGABYTE,
  /** Transcripts, diffs and documents. */
  uploadBytes: 64 * MEGABYTE,
  requestsPerMinute: 6000,
  /** Verifications, research and uploads that this server is working on. */
  jobs: 32,
  /** Embedded runs that it drives at once. More of them queue. */
  runs: 8,
  /** Event streams and requests that wait for an answer. */
  listeners: 4000,
} as const;

const MAX_BUCKETS = 10_000;

/**
 * A token bucket for each key. The function spends one request, and gives 0 or the seconds to wait.
 * A minute's allowance may come in one burst.
 */
export function createRateLimit(perMinute: number, now: () => number = Date.now): (key: string) => number {
  const buckets = new Map<string, { left: number; at: number }>();
  return (key) => {
    const at = now();
    let bucket = buckets.get(key);
    if (!bucket) {
      if (buckets.size >= MAX_BUCKETS) buckets.delete(buckets.keys().next().value ?? key);
      bucket = { left: perMinute, at };
      buckets.set(key, bucket);
    }
    bucket.left = Math.min(perMinute, bucket.left + (Math.max(0, at - bucket.at) * perMinute) / 60_000);
    bucket.at = at;
    if (bucket.left < 1) return Math.ceil(((1 - bucket.left) * 60) / perMinute);
    bucket.left--;
    return 0;
  };
}

/** Long work. It is counted, so that a flood is refused and a shutdown can wait for it. */
export interface Jobs {
  /** Throws `busy` at once, without starting the work, when there is no room. */
  run<T>(work: () => Promise<T>): Promise<T>;
  finished(): Promise<void>;
}

export function createJobs(limit: number = LIMITS.jobs): Jobs {
  const running = new Set<Promise<unknown>>();
  return {
    run(work) {
      if (running.size >= limit) {
        throw new CredenceError(
          "busy",
          `The server is already working on ${limit} long jobs. Try again shortly.`,
        );
      }
      const job = work().finally(() => running.delete(job));
      running.add(job);
      return job;
    },
    async finished() {
      while (running.size > 0) await Promise.allSettled(running);
    },
  };
}
