import { useContext } from "react";
import { type Cell, storedCell, useCell } from "./cell.js";
import { MeContext } from "./session.js";

const drafts = new Map<string, Cell<string | null>>();

/**
 * Text that somebody has typed and not yet sent. It survives moving about and reloading, and each person
 * has their own. `about` names the box, as in `inbox/ask_1`. Setting "" forgets it.
 */
export function useDraft(about: string): [text: string, setText: (text: string) => void] {
  const key = `credence.draft/${useContext(MeContext).name}/${about}`;
  const draft = drafts.get(key) ?? storedCell(key);
  drafts.set(key, draft);
  return [useCell(draft) ?? "", (text) => draft.set(text || null)];
}
