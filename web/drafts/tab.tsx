import type { ReactNode } from "react";
import type { Draft, DraftSummary } from "../../src/server/schemas/factcheck.js";
import type { Job } from "../../src/server/schemas/jobs.js";
import { call, pathOf } from "../lib/api.js";
import { go, href } from "../lib/route.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { useApi } from "../lib/use-api.js";
import { useDraft } from "../lib/use-draft.js";
import { latestJob, startJob } from "../mindmap/jobs.js";
import { usePlace } from "../mindmap/place.js";
import { Await, Problem, Section, Time } from "../ui/parts.js";
import { Sheet } from "../ui/split.js";
import { DraftView } from "./draft-view.js";
import { pastedName } from "./pasted-name.js";

interface Props {
  id: string | undefined;
  sentence: string | undefined;
  hasDocuments: boolean;
  jobs: readonly Job[];
}

function NewDraft({ hasDocuments }: Pick<Props, "hasDocuments">): ReactNode {
  const { kb, route } = usePlace();
  const [text, setText] = useDraft(`factcheck/${kb}`);
  const { busy, error, run } = useAction();
  async function check(name: string, body: Blob): Promise<void> {
    const { id } = await call<DraftSummary>(pathOf(["kbs", kb, "drafts"], { name }), { body });
    await startJob({ kind: "factcheck", draft: id });
    go(route("drafts", id));
  }
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => check(pastedName(text), new Blob([text])).then(() => setText("")));
      }}
    >
      {!hasDocuments && (
        <p className="notice warn">
          There is nothing to check against yet.{" "}
          <a href={href(...route("documents"))}>Add the draft's sources</a>.
        </p>
      )}
      <label>
        Paste your text: Markdown, plain text or LaTeX
        <textarea rows={10} required value={text} onChange={({ target }) => setText(target.value)} />
      </label>
      <div className="buttons">
        <button type="submit" className="primary" disabled={busy}>
          Check
        </button>
      </div>
      <label className="drop">
        <strong>Or upload a draft</strong>
        <span className="muted">Word, Markdown, text or LaTeX. Add its bibliography under Documents.</span>
        <input
          type="file"
          disabled={busy}
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            target.value = "";
            if (file) run(() => check(file.name, file));
          }}
        />
      </label>
      <Problem error={error} />
    </form>
  );
}

function DraftList({ hasDocuments }: Pick<Props, "hasDocuments">): ReactNode {
  const { kb, route } = usePlace();
  const drafts = useApi<DraftSummary[]>(pathOf(["kbs", kb, "drafts"], { limit: 1000 })).data ?? [];
  return (
    <Sheet label="Drafts">
      <header>
        <h2>Check a draft</h2>
        <p className="muted">
          Each sentence is held against the source that it cites, or else against all of “{kb}”. Only you can
          see your drafts.
        </p>
      </header>
      {useMay("work") ? (
        <NewDraft hasDocuments={hasDocuments} />
      ) : (
        <p>A viewer's token cannot check drafts.</p>
      )}
      {drafts.length > 0 && (
        <Section title="Your drafts">
          <ul className="card ruled">
            {drafts.map(({ id, name, updatedAt }) => (
              <li key={id} className="spread">
                <a href={href(...route("drafts", id))}>{name}</a>
                <span className="muted figure">
                  <Time at={updatedAt} />
                </span>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </Sheet>
  );
}

export function DraftsTab({ id, sentence, hasDocuments, jobs }: Props): ReactNode {
  const draft = useApi<Draft>(id ? pathOf(["drafts", id]) : null, { on: "job" });
  if (!id) return <DraftList hasDocuments={hasDocuments} />;
  return (
    <Await of={draft}>
      {(data) => (
        <DraftView key={id} draft={data} sentence={sentence} job={latestJob(jobs, "factcheck", id)} />
      )}
    </Await>
  );
}
