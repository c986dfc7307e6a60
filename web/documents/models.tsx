import type { ReactNode } from "react";
import type { Job, Models } from "../../src/server/schemas/jobs.js";
import { count } from "../lib/format.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { useApi } from "../lib/use-api.js";
import { JobProblem, startJob } from "../mindmap/jobs.js";
import { Problem, Section } from "../ui/parts.js";

function standing({ level, multilingual, megabytes }: Models): string {
  if (level === 1)
    return "Credence only matches words, so it misses most answers and confirms little that is reworded. Its models read for meaning, and run on this server.";
  if (megabytes > 0 && !multilingual)
    return "Some models are missing, so answers may be matched by their words alone.";
  return `The models are ready. They read ${multilingual ? "many languages" : "English"}, on this server.`;
}

/** `job` is the latest pull. */
export function ModelsCard({ job }: { job: Job | undefined }): ReactNode {
  const { data: models } = useApi<Models>("models");
  const { busy, error, run } = useAction();
  const mayPull = useMay("admin");
  if (!models) return null;
  const pull = (label: string, multilingual: boolean): ReactNode => (
    <button
      type="button"
      className={models.level === 1 && !multilingual ? "primary" : undefined}
      disabled={busy || job?.status === "running"}
      onClick={() => run(() => startJob({ kind: "pull", multilingual }))}
    >
      {label}
    </button>
  );
  const lacks = !models.multilingual && (models.level === 1 || models.megabytes > 0);
  return (
    <Section title="Models" aside={`level ${models.level}`}>
      <p>
        {standing(models)} {lacks && !mayPull && "An admin can download them here."}
      </p>
      {job?.status === "stopped" && (
        <p role="status">The download was stopped. Each model that had arrived is kept.</p>
      )}
      {mayPull && !models.multilingual && (
        <div className="buttons">
          {lacks && pull(`Download the models (${count(models.megabytes)} MB)`, false)}
          {pull(`Those for many languages (${count(models.multilingualMegabytes)} MB)`, true)}
        </div>
      )}
      <Problem error={error} />
      <JobProblem job={job} />
    </Section>
  );
}
