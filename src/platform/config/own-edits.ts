import { appendFileSync, existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { credenceHome, stateFolder } from "../paths.js";

/** A change to credence.yaml that one of Credence's commands made. Both texts are as `decodeText` gives them. */
export interface OwnEdit {
  /** The real path of the folder that holds the file. */
  root: string;
  at: number;
  /** Null when there was no file. */
  before: string | null;
  after: string;
  changes: ConfigChange[];
}

export interface ConfigChange {
  path: readonly (string | number)[];
  /** Undefined removes the key. */
  value?: unknown;
}

const FILE = "config-edits.jsonl";

export function recordOwnEdit(edit: Omit<OwnEdit, "at">): void {
  const line = JSON.stringify({ ...edit, root: realpathSync(edit.root), at: Date.now() });
  appendFileSync(join(stateFolder(), FILE), `\n${line}`, { mode: 0o600 });
}

/** Oldest first. The record is outside the repository, so an agent's edit of the file is never among them. */
function listOwnEdits(root: string): OwnEdit[] {
  const path = join(credenceHome(), FILE);
  if (!existsSync(path)) return [];
  const real = realpathSync(root);
  return readFileSync(path, "utf8")
    .split("\n")
    .flatMap((line) => {
      try {
        const edit: OwnEdit = JSON.parse(line);
        return edit.root === real ? [edit] : [];
      } catch {
        return [];
      }
    });
}

/**
 * The edits that lead from `base` (null for no file) to `current`, or null if any other change came
 * between: running a command after an agent has edited the file does not vouch for the agent's edit.
 */
export function ownEditsBetween(root: string, base: string | null, current: string): OwnEdit[] | null {
  const chain: OwnEdit[] = [];
  let text: string | null = current;
  for (const edit of listOwnEdits(root).reverse()) {
    if (text === base) break;
    if (edit.after !== text) continue;
    chain.unshift(edit);
    text = edit.before;
  }
  return text === base ? chain : null;
}
