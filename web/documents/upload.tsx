import type { ChangeEvent, ReactNode } from "react";
import type { Job } from "../../src/server/schemas/jobs.js";
import { call, pathOf } from "../lib/api.js";
import { cell, useCell } from "../lib/cell.js";
import { count } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { JobProblem, startJob } from "../mindmap/jobs.js";
import { usePlace } from "../mindmap/place.js";
import { Bullets } from "../ui/parts.js";

const MAX_NOTES = 20;
const NEVER_DOCUMENTS = /\/(?:\.|~\$|node_modules\/|__MACOSX\/|Thumbs\.db$)/;

/** It goes on while another tab is looked at. */
const sending = cell<{ kb: string; now?: string; notes: string[] }>({ kb: "", notes: [] });
addEventListener("beforeunload", (event) => sending.get().now && event.preventDefault());

async function send(kb: string, files: readonly File[]): Promise<void> {
  const notes: string[] = [];
  let queued = 0;
  for (const [at, file] of files.entries()) {
    sending.set({ kb, now: `Uploading ${count(at + 1)} of ${count(files.length)}: ${file.name}`, notes });
    // One file that is refused must not cost the others.
    await call<{ name: string }>(pathOf(["kbs", kb, "uploads"], { name: file.name }), { body: file }).then(
      ({ name }) => {
        queued++;
        if (name !== file.name)
          notes.push(`Another file is named ${file.name}, so this one is kept as ${name}.`);
      },
      (failure: Error) => notes.push(`${file.name} was not uploaded. ${failure.message}`),
    );
  }
  if (queued > 0)
    await startJob({ kind: "ingest", kb }).catch((failure: Error) => notes.push(failure.message));
  sending.set({ kb, notes });
  emit({ type: "reset" });
}

function tallyOf({ added: result, status }: Job): string[] {
  if (!result) return [];
  const counts = (["added", "updated", "unchanged"] as const)
    .filter((what) => what === "added" || result[what] > 0)
    .map((what) => `${count(result[what])} ${what}`);
  const unread = new Set(result.skipped.map(({ path }) => path)).size;
  if (unread > 0) counts.push(`${count(unread)} not read in full`);
  return [`${status === "stopped" ? "Stopped with " : ""}${counts.join(", ")}.`];
}

/** `job` is the latest ingest. What `listed` has is shown elsewhere. */
export function Upload({ job, listed }: { job: Job | undefined; listed: readonly string[] }): ReactNode {
  const { kb } = usePlace();
  const state = useCell(sending);
  const { now, notes } = state.kb === kb ? state : { now: undefined, notes: [] };
  const onChange = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    const files = [...(target.files ?? [])].filter((file) => !NEVER_DOCUMENTS.test(file.webkitRelativePath));
    target.value = "";
    void send(kb, files);
  };
  const others = job?.added?.skipped.filter(({ path }) => !listed.includes(path)) ?? [];
  const lines = now
    ? [now]
    : [...(job ? tallyOf(job) : []), ...notes, ...others.map(({ path, reason }) => `${path}: ${reason}`)];
  const more = lines.length > MAX_NOTES ? [`And ${count(lines.length - MAX_NOTES)} more.`] : [];
  return (
    <>
      <div className="drops">
        <label className="drop">
          <strong>Add documents</strong>
          <span className="muted">
            Drop or choose PDF, Word, HTML, Markdown, text, BibTeX or JSON Lines files.
          </span>
          <input type="file" multiple disabled={Boolean(state.now)} onChange={onChange} />
        </label>
        <label className="drop">
          <strong>Add a folder</strong>
          <span className="muted">With all that is in it.</span>
          <input type="file" {...{ webkitdirectory: "" }} disabled={Boolean(state.now)} onChange={onChange} />
        </label>
      </div>
      <div role="status">
        {lines.length > 0 && <Bullets items={[...lines.slice(0, MAX_NOTES), ...more]} />}
      </div>
      <JobProblem job={job} />
    </>
  );
}
