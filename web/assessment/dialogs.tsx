import { type ReactNode, useState } from "react";
import type { Assessment, TaskCheck } from "../../src/server/schemas/assessment.js";
import { call } from "../lib/api.js";
import { decodeFile } from "../lib/files.js";
import { score, words } from "../lib/format.js";
import { go } from "../lib/route.js";
import { useAction } from "../lib/use-action.js";
import { Badge } from "../ui/badge.js";
import { Dialog, FormDialog } from "../ui/dialog.js";
import { Bullets, Problem, Prose } from "../ui/parts.js";

export function AssessDialog({ close }: { close(): void }): ReactNode {
  return (
    <FormDialog
      title="Assess a transcript"
      verb="Assess"
      onClose={close}
      onSubmit={async (field, form, signal) => {
        const transcript = (await decodeFile(form.get("file") as File)) || field("pasted");
        if (!transcript) throw new Error("Choose a file that has something in it, or paste some text.");
        go(["assessment", (await call<Assessment>("assess", { body: { transcript }, signal })).id]);
      }}
    >
      <label>
        Paste a transcript, or what the agent said
        <textarea name="pasted" rows={8} />
      </label>
      <label>
        Or choose a file
        <input name="file" type="file" />
      </label>
    </FormDialog>
  );
}

export function CheckDialog({ close }: { close(): void }): ReactNode {
  const [result, setResult] = useState<TaskCheck>();
  const { busy, error, run } = useAction();
  return (
    <Dialog title="Check a task before work starts" onClose={close}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const text = new FormData(event.currentTarget).get("text");
          run(async () => setResult(await call<TaskCheck>("check", { body: { text } })));
        }}
      >
        <label>
          Task
          <textarea name="text" rows={4} required />
        </label>
        <Problem error={error} />
        <div className="stack" role="status">
          {result && (
            <>
              <p>
                <Badge state={result.action}>
                  {words(result.action)} · {score(result.score)}
                </Badge>{" "}
                <Prose text={result.recommendation} />
              </p>
              <Bullets
                items={result.concerns.map(
                  (concern) => `${concern.text} (${score(concern.score)}). ${concern.question}`,
                )}
              />
            </>
          )}
        </div>
        <footer>
          <button type="submit" className="primary" disabled={busy}>
            Check
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
