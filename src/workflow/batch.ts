import type { Database } from "../platform/store/database.js";
import { createGate } from "./flow/gate.js";
import { type IssueChoice, tasksFromIssues } from "./github/issues.js";
import { startRun } from "./lifecycle.js";
import { resumeRun } from "./resume.js";
import type { ResumeOptions, RunResult, StartOptions } from "./run-types.js";

/** Starts one run for each task and each issue, or just one if there is neither. `onStart` hears of each at once. */
export async function startRuns(
  db: Database,
  { tasks = [], issues, label, ...options }: StartOptions & IssueChoice & { tasks?: readonly string[] },
  onStart: (started: { id: string; warnings: string[] }) => void = () => {},
): Promise<string[]> {
  const fromIssues = await tasksFromIssues(db, options.cwd, { issues, label });
  const work: { task?: string; issue?: string }[] = [...tasks.map((task) => ({ task })), ...fromIssues];
  const ids: string[] = [];
  for (const { task, issue } of work.length > 0 || label !== undefined ? work : [{}]) {
    const started = await startRun(db, {
      ...options,
      issue,
      inputs: { ...options.inputs, ...(task && { task }) },
    });
    ids.push(started.id);
    onStart(started);
  }
  return ids;
}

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
