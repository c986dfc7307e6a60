import { describeError } from "../platform/errors.js";
import type { Database } from "../platform/store/database.js";
import { resumeRun } from "../workflow/runs.js";
import { LIMITS } from "./limits.js";

/** Takes runs forward in this process, a few at a time. A run that waits for a person holds no place. */
export interface RunDriver {
  drive(id: string): void;
  finished(): Promise<void>;
}

export function createRunDriver(db: Database, signal: AbortSignal, warn: (line: string) => void): RunDriver {
  const queued = new Set<string>();
  const driving = new Map<string, Promise<unknown>>();
  function fill(): void {
    for (const id of queued) {
      if (driving.size >= LIMITS.runs || signal.aborted) return;
      // An answer may come just as its run is coming to rest. It then gets a turn of its own.
      if (driving.has(id)) continue;
      queued.delete(id);
      const turn = resumeRun(db, id, { signal })
        .catch((error: unknown) => signal.aborted || warn(`${id}: ${describeError(error).message}`))
        .finally(() => {
          driving.delete(id);
          fill();
        });
      driving.set(id, turn);
    }
  }
  return {
    drive(id) {
      queued.add(id);
      fill();
    },
    async finished() {
      while (driving.size > 0) await Promise.all(driving.values());
    },
  };
}
