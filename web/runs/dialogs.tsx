import { type ReactNode, useState } from "react";
import type { Run } from "../../src/server/schemas/runs.js";
import { call, pathOf } from "../lib/api.js";
import { go } from "../lib/route.js";
import { useMay } from "../lib/session.js";
import { FormDialog } from "../ui/dialog.js";
import { Options, ProjectField, useNames } from "../ui/project-select.js";

function inputsFrom(task: string, others: string): Record<string, string> {
  const pairs = others
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const pair = /^([^=]+)=(.*)$/.exec(line);
      if (!pair) throw new Error(`Write each input as \`name=value\`, unlike "${line}".`);
      return [pair[1]?.trim(), pair[2]?.trim()];
    });
  return { ...Object.fromEntries(pairs), ...(task && { task }) };
}

export function StartDialog({ close }: { close(): void }): ReactNode {
  const charts = useNames("charts");
  const [chosen, choose] = useState<string>();
  const chart = chosen ?? charts?.[0] ?? "";
  const isAdmin = useMay("admin");
  return (
    <FormDialog
      title="Start a run"
      verb="Start"
      onClose={close}
      onSubmit={async (field) => {
        const where = chart ? { chart } : { project: field("project") || undefined };
        const run = await call<Run>("runs", {
          body: { ...where, inputs: inputsFrom(field("task"), field("inputs")) },
        });
        go(["runs", run.id]);
      }}
    >
      <label>
        Task
        <textarea name="task" rows={4} required={!chart} />
      </label>
      <label>
        Chart
        <select value={chart} onChange={(event) => choose(event.target.value)}>
          <Options names={charts} />
          {isAdmin && <option value="">Built in: an engineer and a reviewer</option>}
        </select>
      </label>
      {chart ? (
        <label>
          Other inputs (optional)
          <textarea name="inputs" rows={2} placeholder="name=value, one on each line" />
        </label>
      ) : (
        <ProjectField />
      )}
      <p className="muted">
        <code>credence register chart FILE</code> adds a chart to this list.
      </p>
    </FormDialog>
  );
}

const LIMITS: Readonly<Record<string, { label: string; unit: number }>> = {
  tokens: { label: "New limit, in tokens", unit: 1 },
  ms: { label: "New limit, in minutes", unit: 60_000 },
  attempts: { label: "New limit, in attempts", unit: 1 },
};

export function ResumeDialog({ run, close }: { run: Run; close(): void }): ReactNode {
  const cause = run.stoppedBy ?? "";
  const limit = LIMITS[cause];
  return (
    <FormDialog
      title="Resume this run"
      verb="Resume"
      onClose={close}
      onSubmit={(field) => {
        const limits = limit && { [cause]: Number(field("limit")) * limit.unit };
        return call(pathOf(["runs", run.id, "resume"]), { body: { limits } });
      }}
    >
      <p>It goes on from its last finished step.</p>
      {limit && (
        <label>
          {limit.label}
          <input name="limit" type="number" min={1} required />
        </label>
      )}
    </FormDialog>
  );
}

export function CancelDialog({ run, close }: { run: Run; close(): void }): ReactNode {
  return (
    <FormDialog
      title="Stop this run for good?"
      verb="Stop the run"
      onClose={close}
      onSubmit={() => call(pathOf(["runs", run.id, "cancel"]), { body: {} })}
    >
      <p>Its agents end and its questions are withdrawn. It cannot be resumed; the work so far is kept.</p>
    </FormDialog>
  );
}
