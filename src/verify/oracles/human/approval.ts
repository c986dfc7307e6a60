import { maskSecrets } from "../../../platform/secrets.js";
import type { Queries } from "../../../platform/store/database.js";
import { getItem, listItems } from "../../../records/inbox.js";
import type { Answer, InboxItem } from "../../../records/inbox-item.js";

/** The work that is being judged now. */
export interface Work {
  project: string;
  tree: string;
  task: string | null;
  run?: string | null;
}

function plain(task: string | null | undefined): string {
  return maskSecrets(task ?? "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Naming no task names no other. Within one run, a task may grow by guidance or be judged with others. */
export function isAboutTask(
  item: Pick<InboxItem, "task" | "run">,
  work: Pick<Work, "task" | "run">,
): boolean {
  const [asked, now] = [plain(item.task), plain(work.task)];
  return !now || now === asked || (item.run !== null && item.run === work.run && now.includes(asked));
}

/**
 * A person's latest word on exactly this tree, for this task. Any edit makes another tree, about which nobody
 * has spoken. A refusal that named no task holds for all of them.
 */
export async function answerFor(db: Queries, work: Work): Promise<Answer | undefined> {
  const rows = await listItems(db, { project: work.project, tree: work.tree, status: "all" });
  const answered = rows.flatMap(({ id, answer }) =>
    answer && answer.kind !== "close" ? { id, answer } : [],
  );
  for (const { id, answer } of answered.reverse().sort((a, b) => b.answer.at - a.answer.at)) {
    const item = await getItem(db, id);
    if (isAboutTask(item, work) || (answer.kind !== "approve" && !item.task)) return answer;
  }
  return undefined;
}
