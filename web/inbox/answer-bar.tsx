import { type ReactNode, useRef } from "react";
import type { InboxItem } from "../../src/server/schemas/records.js";
import { call, pathOf } from "../lib/api.js";
import { useMay } from "../lib/session.js";
import { useAction } from "../lib/use-action.js";
import { useDraft } from "../lib/use-draft.js";
import { useKeys } from "../lib/use-keys.js";
import { Problem } from "../ui/parts.js";
import { HOLD_SECONDS } from "./held.js";

export function AnswerBar({
  item,
  onAnswered,
}: {
  item: InboxItem;
  onAnswered(id: string): void;
}): ReactNode {
  const may = useMay("judge");
  const [text, setText] = useDraft(`inbox/${item.id}`);
  const box = useRef<HTMLTextAreaElement>(null);
  const { busy, error, run } = useAction();

  function answer(kind: "approve" | "reject" | "guide"): void {
    if (kind === "guide" && !text.trim()) box.current?.focus();
    else if (may) {
      run(async () => {
        await call(pathOf(["inbox", item.id, kind]), { body: { text, hold: HOLD_SECONDS } });
        setText("");
        onAnswered(item.id);
      });
    }
  }
  // A key that is held down must not run on through the next items.
  useKeys({
    a: (event) => event.repeat || answer("approve"),
    r: (event) => event.repeat || answer("reject"),
    g: () => box.current?.focus(),
  });

  if (!may) return <p className="action-bar muted">Answering needs a reviewer's or an admin's token.</p>;
  return (
    <div className="action-bar">
      <Problem error={error} />
      <textarea
        ref={box}
        rows={1}
        aria-label="Guidance or a note"
        placeholder="Guidance (Ctrl+Enter sends it), or a note"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Escape") event.currentTarget.blur();
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) answer("guide");
        }}
      />
      <button type="button" disabled={busy} aria-keyshortcuts="G" onClick={() => answer("guide")}>
        Guide <kbd>G</kbd>
      </button>
      <button type="button" disabled={busy} aria-keyshortcuts="R" onClick={() => answer("reject")}>
        Reject <kbd>R</kbd>
      </button>
      <button
        type="button"
        className="primary"
        disabled={busy}
        aria-keyshortcuts="A"
        onClick={() => answer("approve")}
      >
        Approve <kbd>A</kbd>
      </button>
    </div>
  );
}
