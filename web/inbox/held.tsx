import { type ReactNode, useContext } from "react";
import type { InboxSummary } from "../../src/server/schemas/records.js";
import { call, pathOf } from "../lib/api.js";
import { firstLine } from "../lib/format.js";
import { emit } from "../lib/live.js";
import { go } from "../lib/route.js";
import { MeContext } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { useApi } from "../lib/use-api.js";
import { useDraft } from "../lib/use-draft.js";
import { useKeys } from "../lib/use-keys.js";
import { toast } from "../ui/toast.js";

/** How long the server keeps an answer back. */
export const HOLD_SECONDS = 8;

export const DONE = { approve: "Approved", reject: "Rejected", guide: "Guided", close: "Closed" } as const;

function Held({
  item: { id, held, task, reason },
  isLatest,
}: {
  item: InboxSummary;
  isLatest: boolean;
}): ReactNode {
  const [, setDraft] = useDraft(`inbox/${id}`);
  const { busy, run } = useAction();
  const title = firstLine(task ?? reason);
  async function takeBack(): Promise<void> {
    await call(pathOf(["inbox", id, "undo"]), { body: {} });
    if (held?.text) setDraft(held.text);
    emit({ type: "inbox", id });
    go(["inbox", id]);
  }
  const undo = (): void => run(() => takeBack().catch((error: Error) => toast(error.message)));
  useKeys({ u: isLatest ? undo : undefined });
  return (
    <p className="held">
      <span>
        <strong>{held && DONE[held.kind]}:</strong> {title}
      </span>
      <button type="button" disabled={busy} aria-keyshortcuts={isLatest ? "U" : undefined} onClick={undo}>
        Undo {isLatest && <kbd>U</kbd>}
      </button>
    </p>
  );
}

/** One's own answers that can still be taken back. The server holds them, so they outlast a reload. */
export function HeldAnswers(): ReactNode {
  const { name } = useContext(MeContext);
  const own = (useApi<InboxSummary[]>("inbox?held=true", { on: "inbox", pauseMs: 50 }).data ?? [])
    .filter(({ held }) => held?.by === name)
    .sort((a, b) => (a.held?.at ?? 0) - (b.held?.at ?? 0));
  return own.map((item) => <Held key={item.id} item={item} isLatest={item === own.at(-1)} />);
}
