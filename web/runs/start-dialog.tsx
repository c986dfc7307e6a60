import { type ReactNode, useState } from "react";
import type { Run } from "../../src/server/schemas/runs.js";
import { call } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { go } from "../lib/route.js";
import { useMay } from "../lib/session.js";
import { useDraft } from "../lib/use-draft.js";
import { FormDialog } from "../ui/dialog.js";
import { Options, ProjectField, useNames } from "../ui/project-select.js";
import { toast } from "../ui/toast.js";

/** Where the work comes from: the choice's name, then its field's. */
const SOURCES = {
  task: { name: "Your own words", label: "Task", rows: 4, hint: "" },
  tasks: { name: "A list", label: "Tasks", rows: 6, hint: "One on each line, or a Markdown list" },
  issues: { name: "GitHub issues", label: "Issues", rows: 2, hint: "412, 415" },
  label: { name: "A GitHub label", label: "Label", rows: 1, hint: "good first issue" },
} as const;
type Source = keyof typeof SOURCES;

function inputsFrom(lines: string): Record<string, string> {
  const pairs = lines
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const pair = /^([^=]+)=(.*)$/.exec(line);
      if (!pair) throw new Error(`Write each input as \`name=value\`, unlike "${line}".`);
      return [pair[1]?.trim(), pair[2]?.trim()];
    });
  return Object.fromEntries(pairs);
}

function workFrom(source: Source, text: string, inputs: Record<string, string>): object {
  if (source === "task") return { inputs: { ...inputs, ...(text && { task: text }) } };
  return { inputs, [source]: source === "issues" ? text.split(/[\s,]+/).filter(Boolean) : text };
}

export function StartDialog({ close }: { close(): void }): ReactNode {
  const charts = useNames("charts");
  const [chosen, choose] = useState<string>();
  const chart = chosen ?? charts?.[0] ?? "";
  const isAdmin = useMay("admin");
  const offered: Source[] = isAdmin ? ["task", "tasks", "issues", "label"] : ["task", "tasks"];
  const [kept, setSource] = useDraft("runs/source");
  const source = offered.find((each) => each === kept) ?? "task";
  const { label, rows, hint } = SOURCES[source];
  return (
    <FormDialog
      title="Start a run"
      verb="Start"
      onClose={close}
      onSubmit={async (field, form) => {
        const where = chart ? { chart } : { project: field("project") || undefined };
        const work = workFrom(source, String(form.get("work")).trimEnd(), inputsFrom(field("inputs")));
        const [first, ...others] = await call<Run[]>("runs/batch", {
          body: { ...where, ...work, pr: form.has("pr") },
        });
        if (!first) throw new Error("Every open issue with that label has a run already.");
        if (others.length > 0) toast(`Started ${plural(others.length + 1, "run")}.`);
        setSource("");
        go(["runs", first.id]);
      }}
    >
      <div className="segments">
        {offered.map((each) => (
          <button key={each} type="button" aria-pressed={each === source} onClick={() => setSource(each)}>
            {SOURCES[each].name}
          </button>
        ))}
      </div>
      <label>
        {label}
        <textarea name="work" rows={rows} placeholder={hint} required={!chart || source !== "task"} />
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
      {isAdmin && (
        <label className="tick">
          <input type="checkbox" name="pr" />
          Push the branch and open a pull request when it completes
        </label>
      )}
      {!isAdmin && charts?.length === 0 && (
        <p className="notice warn">
          This server offers no chart. Ask an admin to add one, or to start the run.
        </p>
      )}
    </FormDialog>
  );
}
