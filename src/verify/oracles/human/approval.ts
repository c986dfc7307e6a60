import type { Queries } from "../../../platform/store/database.js";
import { listItems } from "../../../records/inbox.js";
import type { Answer, InboxSummary } from "../../../records/inbox-item.js";

export type AnsweredItem = InboxSummary & { answer: Answer };

/** A person's latest word on exactly this tree. Any edit makes another tree, about which nobody has spoken. */
export async function answerFor(
  db: Queries,
  project: string,
  tree: string,
): Promise<AnsweredItem | undefined> {
  const items = await listItems(db, { project, tree, status: "all" });
  return items
    .filter((item): item is AnsweredItem => item.answer !== null && item.answer.kind !== "close")
    .sort((a, b) => a.answer.at - b.answer.at)
    .at(-1);
}
