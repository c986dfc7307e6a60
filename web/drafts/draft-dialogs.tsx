import type { ReactNode } from "react";
import type { Draft, DraftExport } from "../../src/server/schemas/factcheck.js";
import { call, pathOf } from "../lib/api.js";
import { download } from "../lib/files.js";
import { go } from "../lib/route.js";
import { useApi } from "../lib/use-api.js";
import { startJob } from "../mindmap/jobs.js";
import { usePlace } from "../mindmap/place.js";
import { useRewrite } from "../mindmap/use-rewrite.js";
import { Dialog, FormDialog } from "../ui/dialog.js";
import { Await, Bullets, Problem } from "../ui/parts.js";

interface Props {
  draft: Draft;
  close(): void;
}

function useExport({ id }: Draft): ReturnType<typeof useApi<DraftExport>> {
  return useApi<DraftExport>(pathOf(["drafts", id, "export"]));
}

function LeftOver({ left }: Pick<DraftExport, "left">): ReactNode {
  if (left.length === 0) return null;
  return (
    <div className="notice warn">
      Make these rewordings by hand, since the file's formatting stands in the way:
      <Bullets items={left.map(({ line, from, to }) => `Line ${line}: “${from}” becomes “${to}”`)} />
    </div>
  );
}

export function DownloadDialog({ draft, close }: Props): ReactNode {
  const save = (label: string, name: string, content: string | null): ReactNode =>
    content !== null && (
      <button type="button" onClick={() => download(name, content)}>
        {label}
      </button>
    );
  return (
    <Dialog title="Download the draft" onClose={close}>
      <Await of={useExport(draft)}>
        {({ text, page, left }) => (
          <div className="stack">
            <LeftOver left={left} />
            <div className="buttons">
              {save("The text, with your rewordings", draft.name, text)}
              {save("A page with every finding", `${draft.name}.html`, page)}
            </div>
          </div>
        )}
      </Await>
    </Dialog>
  );
}

function Editor({ draft, close, exported }: Props & { exported: DraftExport }): ReactNode {
  // The change is kept until the server has it, since a check can fail before it saves.
  const [text, setText] = useRewrite(`draft/${draft.id}`, exported.text ?? "");
  return (
    <FormDialog
      title={`Edit ${draft.name}`}
      verb="Save and check"
      onClose={close}
      onSubmit={() => startJob({ kind: "factcheck", draft: draft.id, text })}
    >
      <LeftOver left={exported.left} />
      <label className="source-text">
        Text
        <textarea rows={18} required value={text} onChange={({ target }) => setText(target.value)} />
      </label>
    </FormDialog>
  );
}

export function EditDialog(props: Props): ReactNode {
  const { data, error } = useExport(props.draft);
  return data ? <Editor {...props} exported={data} /> : <Problem error={error} />;
}

export function DeleteDialog({ draft, close }: Props): ReactNode {
  const { route } = usePlace();
  return (
    <FormDialog
      title={`Delete ${draft.name}?`}
      verb="Delete it"
      onClose={close}
      onSubmit={() =>
        call(pathOf(["drafts", draft.id]), { method: "DELETE" }).then(() => go(route("drafts")))
      }
    >
      <p>Its findings and your rewordings go with it. Download it first to keep them.</p>
    </FormDialog>
  );
}
