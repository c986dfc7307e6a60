import { type ReactNode, useEffect } from "react";
import type { Job, JobRequest } from "../../src/server/schemas/jobs.js";
import { call, pathOf } from "../lib/api.js";
import { emit, onEvent } from "../lib/live.js";
import { explain } from "../lib/plain-words.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { useApi } from "../lib/use-api.js";
import { Bar } from "../ui/badge.js";
import { Problem } from "../ui/parts.js";

/** The newest first. They are the server's, so they outlast a reload. */
export function useJobs(kb: string): Job[] {
  useEffect(
    // A job that has ended may have changed anything on the screen.
    () =>
      onEvent(
        ({ type, state = "running" }) => type === "job" && state !== "running" && emit({ type: "reset" }),
      ),
    [],
  );
  return useApi<Job[]>(pathOf(["jobs"], { kb, limit: 20 }), { on: "job" }).data ?? [];
}

export async function startJob(body: JobRequest): Promise<void> {
  await call("jobs", { body });
  emit({ type: "job" });
}

export function latestJob(jobs: readonly Job[], kind: Job["kind"], subject: string): Job | undefined {
  return jobs.find((job) => job.kind === kind && job.subject === subject);
}

export function JobProblem({ job }: { job: Job | undefined }): ReactNode {
  return <Problem error={job?.error ? explain(job.error) : undefined} />;
}

function RunningJob({ job: { id, title, progress } }: { job: Job }): ReactNode {
  const { busy, error, run } = useAction();
  const step = progress.at(-1);
  return (
    <li>
      <span className="grow">
        <strong>{title}</strong>
        <span className="muted" role="status">
          {step?.message ?? "Starting…"}
        </span>
        {step?.share !== undefined && <Bar share={step.share} />}
        <Problem error={error} />
      </span>
      {useMay("work") && (
        <button
          type="button"
          disabled={busy}
          onClick={() => run(() => call(pathOf(["jobs", id, "stop"]), { body: {} }))}
        >
          Stop
        </button>
      )}
    </li>
  );
}

export function RunningJobs({ jobs }: { jobs: readonly Job[] }): ReactNode {
  const running = jobs.filter(({ status }) => status === "running").reverse();
  if (running.length === 0) return null;
  return (
    <ul className="jobs" aria-label="Work in progress">
      {running.map((job) => (
        <RunningJob key={job.id} job={job} />
      ))}
    </ul>
  );
}
