import { createContext, type ReactNode, useContext } from "react";
import type { Finding } from "../../src/library/verdict.js";
import { call, pathOf } from "../lib/api.js";
import { FormDialog } from "../ui/dialog.js";
import { Opener } from "../ui/opener.js";
import { toast } from "../ui/toast.js";

/** The inbox item whose findings are shown. Only its findings can be allowed. */
export const ItemContext = createContext<string | undefined>(undefined);

export function AllowButton({ finding: { allow, kind, file, clearedBy } }: { finding: Finding }): ReactNode {
  const item = useContext(ItemContext);
  // Without a file the entry would switch a whole check off, which is no choice to make in passing.
  if (!item || !allow || !file || clearedBy) return null;
  return (
    <Opener label="Allow this kind here from now on" needs="judge">
      {(close) => (
        <FormDialog
          title="Allow this kind here from now on"
          draft={`allow/${item}/${allow}`}
          verb="Allow"
          onClose={close}
          onSubmit={async (field) => {
            await call(pathOf(["inbox", item, "allow"]), { body: { allow, reason: field("reason") } });
            toast("Saved to credence.yaml. This item still needs your answer.");
          }}
        >
          <p>
            No finding of the kind <code>{kind}</code> in <code>{file}</code> will hold up later work. The
            entry goes under <code>allow</code> in the project's <code>credence.yaml</code>: commit it for
            your team, or delete it to take it back.
          </p>
          <label>
            Why it is fine
            <textarea name="reason" rows={2} maxLength={500} required />
          </label>
        </FormDialog>
      )}
    </Opener>
  );
}
