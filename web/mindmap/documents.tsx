import { type ReactNode, useState } from "react";
import type { Added, KbDocument } from "../../src/server/schemas/knowledge.js";
import { call, pathOf } from "../lib/api.js";
import { count } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { useApi } from "../lib/use-api.js";
import { Dialog } from "../ui/dialog.js";
import { Icon } from "../ui/icon.js";
import { Await, Bullets, Facts, Problem } from "../ui/parts.js";
import { PAGE, Pager } from "../ui/split.js";

export function DocumentsDialog({
  kb,
  empty,
  close,
}: {
  kb: string;
  empty: boolean;
  close(): void;
}): ReactNode {
  const [page, turn] = useState(0);
  const [notes, setNotes] = useState<string[]>([]);
  const at = (query: Record<string, string | number>): string => pathOf(["kbs", kb, "documents"], query);
  const documents = useApi<KbDocument[]>(empty ? null : at({ limit: PAGE, offset: page * PAGE }), {
    keep: true,
  });
  const { busy, error, run } = useAction();
  const [mayAdd, mayRemove] = [useMay("work"), useMay("judge")];
  const change = (work: () => Promise<unknown>): void =>
    run(() => work().finally(() => emit({ type: "reset" })));

  async function upload(files: readonly File[]): Promise<void> {
    const total = { added: 0, updated: 0, unchanged: 0 };
    const skipped: string[] = [];
    for (const file of files) {
      setNotes([`Reading ${file.name}…`]);
      // One file that is refused must not cost the others.
      await call<Added>(at({ name: file.name }), { body: file }).then(
        (result) => {
          for (const key of ["added", "updated", "unchanged"] as const) total[key] += result[key];
          skipped.push(...result.skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`));
        },
        (failure: Error) => skipped.push(`Skipped ${file.name}: ${failure.message}`),
      );
    }
    setNotes([
      `${count(total.added)} added, ${count(total.updated)} updated, ${count(total.unchanged)} unchanged.`,
      ...skipped.slice(0, 20),
    ]);
  }

  return (
    <Dialog title={`Documents in ${kb}`} onClose={close}>
      <div className="stack">
        {mayAdd && (
          <label className="drop">
            <strong>Add documents</strong>
            <span className="muted">
              Drop or choose PDF, Word, HTML, Markdown, text, BibTeX or JSON Lines files.
            </span>
            <input
              type="file"
              multiple
              disabled={busy}
              onChange={({ target }) => {
                const files = [...(target.files ?? [])];
                target.value = "";
                change(() => upload(files));
              }}
            />
          </label>
        )}
        <div role="status">{notes.length > 0 && <Bullets items={notes} />}</div>
        <Problem error={error} />
        <Await of={empty ? { data: [] } : documents}>
          {(data) =>
            data.length > 0 && (
              <ul className="card ruled documents">
                {data.map(({ doc, title, source, kind, strength, retracted }) => (
                  <li key={doc}>
                    <span className="grow">
                      <strong>{title}</strong>
                      <Facts
                        items={[
                          retracted && "retracted",
                          source !== title && source,
                          kind,
                          `strength ${strength}`,
                        ]}
                      />
                    </span>
                    {mayRemove && (
                      <button
                        type="button"
                        className="quiet"
                        aria-label={`Remove ${title}`}
                        disabled={busy}
                        onClick={() =>
                          confirm(`Remove "${title}" from ${kb}?`) &&
                          change(() => call(at({ doc }), { method: "DELETE" }))
                        }
                      >
                        <Icon name="cross" />
                      </button>
                    )}
                  </li>
                ))}
              </ul>
            )
          }
        </Await>
        <Pager rows={documents} paging={{ page, turn }} />
      </div>
    </Dialog>
  );
}
