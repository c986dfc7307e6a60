import { loadConfig } from "../../platform/config/config.js";
import { digest } from "../../platform/digest.js";
import { findRepository } from "../../platform/git.js";
import { patchBetween } from "../../platform/git-objects.js";
import { closeItem, getItem, listItems } from "../../records/inbox.js";
import type { InboxItem } from "../../records/inbox-item.js";
import { type DecisionRecord, getEntry } from "../../records/journal.js";
import type { Verdict } from "../../records/verdict.js";
import type { VerifyOptions } from "../options.js";
import { isAboutTask } from "../oracles/human/approval.js";
import { askPerson } from "../oracles/human/ask.js";

const SOURCE = "verify";

/**
 * Keeps the inbox in step with `credence verify`. An escalation asks a person, once for each tree and task.
 * The question is withdrawn when later work on the same files is accepted, or is asked about in its place.
 */
export async function followUp(
  verdict: Verdict,
  options: Pick<VerifyOptions, "db" | "cwd" | "agent"> & { warn?: (line: string) => void },
): Promise<InboxItem | null> {
  const { db, agent, warn } = options;
  if (verdict.action === "retry") return null;
  const open = await listItems(db, { source: SOURCE });
  if (verdict.action === "accept" && open.length === 0) return null;
  const { root, project } = await findRepository(options.cwd);
  // The task may have come from a transcript.
  const { task } = (await getEntry<DecisionRecord>(db, verdict.id)).body;
  for (const { id } of open.filter((item) => item.project === project)) {
    const item = await getItem(db, id);
    const { place, tree, verdict: asked } = item;
    if (verdict.action !== "accept" && tree === verdict.tree && isAboutTask(item, { task })) return item;
    // Against a later base the doubtful change is out of sight, which settles nothing.
    const isSameWork =
      place === root &&
      asked?.base === verdict.base &&
      (asked.files.length === 0 ||
        asked.files.some((file) => verdict.files.includes(file)) ||
        verdict.action === "accept");
    if (!isSameWork) continue;
    await closeItem(
      db,
      id,
      `Later work was ${verdict.action === "accept" ? "accepted" : "put in its place"} (${verdict.id}).`,
    );
  }
  if (verdict.action === "accept" || verdict.files.length === 0) return null;
  const [diff, { notify }] = await Promise.all([
    patchBetween(root, verdict.base, verdict.tree),
    loadConfig(root),
  ]);
  return askPerson(
    db,
    {
      source: SOURCE,
      reason: verdict.reason,
      once: `${SOURCE}:${project}:${verdict.tree}${task ? `:${digest(task)}` : ""}`,
      project,
      agent,
      details: { task: task ?? undefined, verdict, diff, place: root },
    },
    // The work must not choose what runs on its own escalation.
    { notify: verdict.files.includes("credence.yaml") ? undefined : notify, cwd: root, warn },
  );
}
