import { CredenceError } from "../platform/errors.js";
import { patchBetween } from "../platform/git-objects.js";
import { maskSecrets } from "../platform/secrets.js";
import type { Queries } from "../platform/store/database.js";
import { clippedDiff, getItem, listItems } from "../records/inbox.js";
import type { InboxSummary } from "../records/inbox-item.js";
import { type DecisionRecord, type Entry, getEntry, listEntries } from "../records/journal.js";
import { finalLabel, type Label, type Outcome, saidByAnswer } from "./outcomes.js";

type DatedOutcome = Omit<Outcome, "decision"> & { at: number; item: string | null };

export interface DecisionDetail
  extends Pick<Entry, "id" | "at" | "project" | "run" | "agent">,
    Omit<DecisionRecord, "role"> {
  role: string | null;
  diff: string | null;
  items: InboxSummary[];
  /** Oldest first, and the last word among them. */
  outcomes: DatedOutcome[];
  label: Label | null;
}

/** Answers are read from their items, since they enter the journal as outcomes only when figures are asked for. */
async function outcomesOf(db: Queries, id: string, items: readonly InboxSummary[]): Promise<DatedOutcome[]> {
  const given = (await listEntries<Outcome>(db, { kind: "outcome", lookup: id }))
    .reverse()
    .filter(({ body }) => body.source === "feedback" || body.source === "revert")
    .map(({ at, body: { decision: _, ...said } }) => ({ ...said, at, item: null }));
  const answered = items.flatMap(({ id: item, source, answer }) => {
    const said = answer && saidByAnswer(answer, source);
    return said ? { ...said, at: answer.at, item } : [];
  });
  return [...answered, ...given].sort((a, b) => a.at - b.at);
}

/**
 * One decision with all that is linked to it. The diff is read from the project if `mayRead` says so and git
 * still has the work, or else from an inbox item.
 */
export async function describeDecision(
  db: Queries,
  id: string,
  mayRead: (project: string) => Promise<boolean>,
): Promise<DecisionDetail> {
  const { kind, at, project, run, agent, body } = await getEntry<DecisionRecord>(db, id);
  if (kind !== "decision") throw new CredenceError("not-found", `${id} is not a decision.`);
  const { verdict, source, task, attempt, role = null } = body;
  const items = await listItems(db, { decision: id, status: "all" });
  const patch =
    project && (await mayRead(project))
      ? await patchBetween(project, verdict.base, verdict.tree).catch(() => undefined)
      : undefined;
  const kept = patch === undefined && items[0] ? (await getItem(db, items[0].id)).diff : undefined;
  const diff = patch === undefined ? (kept ?? null) : maskSecrets(clippedDiff(patch));
  const outcomes = await outcomesOf(db, id, items);
  const about = { id, at, project, run, agent, role, source, task, attempt };
  return { ...about, verdict, diff, items, outcomes, label: finalLabel(outcomes) };
}
