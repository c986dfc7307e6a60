import type { NotifySpec } from "../../../platform/config/settings/agents.js";
import type { Queries } from "../../../platform/store/database.js";
import { announce } from "../../../records/announce.js";
import { type NewItem, openItem } from "../../../records/inbox.js";
import type { InboxItem } from "../../../records/inbox-item.js";

export interface AskOptions {
  /** From the configuration that judged the work. */
  notify: NotifySpec | undefined;
  /** Where the announcing command runs. */
  cwd: string;
  /** Hears of an announcement that failed. The item is stored either way. */
  warn?: (line: string) => void;
}

/** Work that is known to be wrong, or that holds up a run, comes before a mere doubt. */
function urgencyOf(item: NewItem): number {
  const open = item.details.verdict?.findings.filter((finding) => !finding.clearedBy) ?? [];
  const faults = open.some((finding) => finding.severity === "fault") ? 0.2 : 0;
  const signs = Math.min(open.length, 10) / 100;
  return 0.4 + (item.source === "run" ? 0.25 : 0) + faults + signs;
}

/**
 * The last rung: stores a question, then announces it. The item's tree and decision default to those
 * of its verdict. With `once`, asking again gives the same item, answered or not.
 */
export async function askPerson(db: Queries, item: NewItem, options: AskOptions): Promise<InboxItem> {
  const { verdict } = item.details;
  const stored = await openItem(db, {
    ...item,
    tree: item.tree === undefined ? verdict?.tree : item.tree,
    decision: item.decision ?? verdict?.id,
    urgency: item.urgency ?? urgencyOf(item),
  });
  const failures = options.notify ? await announce(db, stored, options.notify, options.cwd) : [];
  for (const failure of failures) options.warn?.(failure);
  return stored;
}
