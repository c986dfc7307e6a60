import { changedSince } from "../../platform/changed-since.js";
import type { Queries } from "../../platform/store/database.js";
import { type DecisionRecord, listEntries } from "../../records/journal.js";
import type { Change } from "../change/change.js";
import type { Evidence } from "./evidence.js";
import { libraryFolders } from "./surroundings.js";

/** A result rests on more than can be seen from here, such as services and the date. */
export const RESULT_LIFE_MS: number = 24 * 3600_000;
/** Looking for changes may take as long as the checks did, and this long in any case. */
const PATIENCE_MS = 2000;

/** A decision's journal entry also keeps what is needed to decide again without running the checks. */
export interface StoredDecision extends DecisionRecord {
  evidence?: Omit<Evidence, "tests" | "spend">;
  /** When the checks ended. */
  checkedAt?: number;
}

/** Whether running the checks again would tell nothing new. */
export function isConclusive({ checks }: Evidence): boolean {
  return checks.every(
    ({ status, type }) => status !== "inconclusive" && (type !== "human" || status === "skipped"),
  );
}

/**
 * The evidence of the latest run on the same inputs, if that run was conclusive and nothing has changed that
 * the tree does not record: ignored files, nested repositories, installed packages, and what links lead to.
 */
export async function earlierEvidence(
  db: Queries,
  lookup: string,
  change: Change,
  signal?: AbortSignal,
): Promise<{ evidence: Evidence; checkedAt: number } | undefined> {
  const [entry] = await listEntries<StoredDecision>(db, { kind: "decision", lookup, limit: 1 });
  const { evidence, checkedAt = 0 } = entry?.body ?? {};
  if (!evidence || Date.now() - checkedAt > RESULT_LIFE_MS || Date.now() < checkedAt) return undefined;
  const { root } = change;
  const tookMs = evidence.checks.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0);
  const hasChanged = await changedSince([root, ...libraryFolders(root)], checkedAt, {
    known: new Set((await change.list("work")).map((path) => `${root}/${path}`)),
    until: Date.now() + Math.max(PATIENCE_MS, tookMs),
    signal,
  });
  return hasChanged ? undefined : { evidence: { ...evidence, tests: [] }, checkedAt };
}
