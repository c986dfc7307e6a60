import type { Queries } from "../platform/store/database.js";
import { openItem } from "./inbox.js";
import type { InboxDetails, InboxItem } from "./inbox-item.js";
import type { Verdict } from "./verdict.js";

/** The inbox `source` of a spot check. Nothing waits for its answer. */
export const AUDIT_SOURCE = "audit";

export interface AcceptedWork {
  verdict: Verdict;
  project: string | null;
  agent: string | null;
  /** Called only for work that is drawn. */
  details?(): Promise<InboxDetails>;
}

/** The tree's hash is the lottery ticket: it is uniform, and verifying the same work again draws no second one. */
export function isDrawn(tree: string, rate: number): boolean {
  return Number.parseInt(tree.slice(0, 8), 16) / 2 ** 32 < rate;
}

/** Puts a random share of accepted work in the inbox, so that misses can be counted without bias. */
export async function sampleForAudit(
  db: Queries,
  rate: number,
  work: AcceptedWork,
): Promise<InboxItem | null> {
  const { verdict, project, agent } = work;
  if (verdict.action !== "accept" || verdict.tier === "human" || !isDrawn(verdict.tree, rate)) return null;
  return openItem(db, {
    source: AUDIT_SOURCE,
    reason: "Spot check of accepted work: approve it if it was good, reject it if not.",
    once: `${AUDIT_SOURCE}:${project}:${verdict.tree}`,
    urgency: 0,
    project,
    agent,
    tree: verdict.tree,
    decision: verdict.id,
    details: { ...(await work.details?.()), verdict },
  });
}
