import { describeError } from "../platform/errors.js";
import type { Database } from "../platform/store/database.js";
import type { ResumeOptions } from "../workflow/run-types.js";
import { resumeRun } from "../workflow/runs.js";
import { LIMITS } from "./limits.js";

/** Takes runs forward in this process, a few at a time. A run that waits for a person holds no place. */
export interface RunDriver {
  drive(id: string, limits?: ResumeOptions["limits"]): void;
  finished(): Promise<void>;
}

export function createRunDriver(db: Database, signal: AbortSignal, warn: (line: string) => void): RunDriver {
  const queued = new Map<string, ResumeOptions["limits"]>();
  const driving = new Map<string, Promise<unknown>>();
  function fill(): void {
    for (const [id, limits] of queued) {
      if (driving.size >= LIMITS.runs || signal.aborted) return;
      // An answer may come just as its run is coming to rest. It then gets a turn of its own.
      if (driving.has(id)) continue;
      queued.delete(id);
      const turn = resumeRun(db, id, { limits, signal })
        .catch((error: unknown) => signal.aborted || warn(`${id}: ${describeError(error).message}`))
        .finally(() => {
          driving.delete(id);
          fill();
        });
      driving.set(id, turn);
    }
  }
  return {
    drive(id, limits) {
      queued.set(id, limits ?? queued.get(id));
      fill();
    },
    async finished() {
      while (driving.size > 0) await Promise.all(driving.values());
    },
  };
}
