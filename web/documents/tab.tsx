import { type ReactNode, useState } from "react";
import type { Job } from "../../src/server/schemas/jobs.js";
import type { Added, KbDocument } from "../../src/server/schemas/knowledge.js";
import { pathOf } from "../lib/api.js";
import { baseName, plural } from "../lib/format.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { useApi, useSettled } from "../lib/use-api.js";
import { latestJob, startJob } from "../mindmap/jobs.js";
import { usePlace } from "../mindmap/place.js";
import { Await, Problem, Prose, Section } from "../ui/parts.js";
import { PAGE, Pager, Sheet } from "../ui/split.js";
import { DocumentRow, RemoveButton } from "./document-row.js";
import { ModelsCard } from "./models.js";
import { Upload } from "./upload.js";

function Documents(): ReactNode {
  const { kb } = usePlace();
  const [page, turn] = useState(0);
  const [typed, setTyped] = useState("");
  const text = useSettled(typed.trim());
  const path = pathOf(["kbs", kb, "documents"], { text, limit: PAGE, offset: page * PAGE });
  const documents = useApi<KbDocument[]>(path, { on: "kb", id: kb, keep: true });
  const search = (
    <input
      type="search"
      aria-label="Find a document"
      placeholder="Title, author or year"
      value={typed}
      onChange={({ target }) => {
        setTyped(target.value);
        turn(0);
      }}
    />
  );
  return (
    <Section title="Read" aside={search}>
      <Await of={documents}>
        {(rows) =>
          rows.length === 0 ? (
            <p className="muted">{text ? "No document matches." : "None yet."}</p>
          ) : (
            <ul className="card ruled documents">
              {rows.map((document) => (
                <DocumentRow key={document.doc} document={document} />
              ))}
            </ul>
          )
        }
      </Await>
      <Pager rows={documents} paging={{ page, turn }} />
    </Section>
  );
}

/** Files that were skipped or are still queued. One press tries them all, or one of them. */
function Unread({ files, disabled }: { files: Added["skipped"]; disabled: boolean }): ReactNode {
  const { kb } = usePlace();
  const { busy, error, run } = useAction();
  const mayWork = useMay("work");
  const paths = [...new Set(files.map(({ path }) => path))];
  const retry = (label: string, some: string[]): ReactNode =>
    mayWork && (
      <button
        type="button"
        disabled={busy || disabled}
        onClick={() => run(() => startJob({ kind: "ingest", kb, retry: some }))}
      >
        {label}
      </button>
    );
  if (paths.length === 0) return null;
  return (
    <Section
      title="Not read, or not in full"
      aside={paths.length > 1 && retry(`Try all ${paths.length} again`, paths.slice(0, 1000))}
    >
      <Problem error={error} />
      <ul className="card ruled documents">
        {paths.slice(0, PAGE).map((path) => (
          <li key={path}>
            <div className="grow">
              <strong>{baseName(path)}</strong>
              <p className="muted text">
                <Prose
                  text={files
                    .flatMap((file) => (file.path === path ? file.reason : []))
                    .slice(0, 3)
                    .join("\n")}
                />
              </p>
            </div>
            <div className="buttons">
              {retry("Try again", [path])}
              <RemoveButton doc={path} name={baseName(path)} />
            </div>
          </li>
        ))}
      </ul>
      {paths.length > PAGE && <p className="muted">And {plural(paths.length - PAGE, "more file")}.</p>}
    </Section>
  );
}

export function DocumentsTab({ exists, jobs }: { exists: boolean; jobs: readonly Job[] }): ReactNode {
  const { kb } = usePlace();
  const list = (name: string): string | null => (exists ? pathOf(["kbs", kb, name], { limit: 1000 }) : null);
  const skipped = useApi<Added["skipped"]>(list("skipped"), { on: "kb", id: kb }).data ?? [];
  const queued = useApi<string[]>(list("uploads")).data ?? [];
  const job = latestJob(jobs, "ingest", kb);
  const isReading = job?.status === "running";
  const waiting = isReading
    ? []
    : queued.map((path) => ({ path, reason: "It is uploaded, and not yet read." }));
  return (
    <Sheet label="Documents">
      <h2>The knowledge base “{kb}”</h2>
      {useMay("work") && <Upload job={job} listed={skipped.map(({ path }) => path)} />}
      <ModelsCard job={latestJob(jobs, "pull", "")} />
      <Unread files={[...waiting, ...skipped]} disabled={isReading} />
      {exists && <Documents />}
    </Sheet>
  );
}
