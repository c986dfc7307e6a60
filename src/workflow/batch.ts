import type { Database } from "../platform/store/database.js";
import { createGate } from "./flow/gate.js";
import { resumeRun } from "./resume.js";
import type { ResumeOptions, RunResult } from "./run-types.js";

/** Drives several runs, `jobs` at a time. One that waits for a person gives its place to the next. */
export function resumeRuns(
  db: Database,
  ids: readonly string[],
  options: ResumeOptions & { jobs: number },
): Promise<RunResult[]> {
  const gate = createGate(options.jobs);
  return Promise.all(
    ids.map(async (id) => {
      const { progress } = options;
      const own = {
        ...options,
        progress: progress && ids.length > 1 ? (line: string) => progress(`${id}: ${line}`) : progress,
      };
      const result = await gate(() => resumeRun(db, id, { ...own, wait: false }));
      if (!options.wait || result.status !== "waiting" || options.signal?.aborted) return result;
      own.progress?.("Waiting for an answer. Ctrl-C leaves the run to be resumed.");
      return resumeRun(db, id, own);
    }),
  );
}
