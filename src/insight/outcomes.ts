import { CredenceError } from "../platform/errors.js";
import { newId } from "../platform/ids.js";
import type { Queries } from "../platform/store/database.js";
import { AUDIT_SOURCE } from "../records/audit-sample.js";
import { type AnswerRecord, getItem } from "../records/inbox.js";
import type { Answer } from "../records/inbox-item.js";
import { appendEntry, type DecisionRecord, type Entry, getEntry } from "../records/journal.js";

export type Label = "good" | "bad";

/** The body of a journal entry of kind `outcome`. Its `lookup` is the decision's id. */
export interface Outcome {
  decision: string;
  /** Null takes back an earlier outcome of the same source, as when a revert is itself reverted. */
  label: Label | null;
  source: "feedback" | "answer" | "audit" | "revert";
  by: string;
  text: string | null;
}

export interface Feedback {
  /** A decision's id, or the id of an inbox item that is about one. */
  id: string;
  label: Label;
  by: string;
  text?: string | null;
}

/** Records whether judged work turned out good. The latest word on a decision counts. */
export async function giveFeedback(db: Queries, given: Feedback): Promise<Outcome & { id: string }> {
  const target = given.id.startsWith("ask_") ? (await getItem(db, given.id)).decision : given.id;
  const entry = target === null ? null : await getEntry<DecisionRecord>(db, target);
  if (entry?.kind !== "decision") {
    throw new CredenceError("bad-usage", `${given.id} is not a decision. \`credence log\` lists them.`);
  }
  const { project, run, agent } = entry;
  const text = given.text?.trim() || null;
  const body: Outcome = { decision: entry.id, label: given.label, source: "feedback", by: given.by, text };
  const id = newId("out");
  await appendEntry(db, { id, kind: "outcome", project, run, agent, lookup: entry.id, body });
  return { id, ...body };
}

/** What an answer in the inbox says of the work. Guidance means that it was not good as it stood. */
export function saidByAnswer(
  { kind, by, text }: Answer,
  source: string,
): Omit<Outcome, "decision"> | undefined {
  if (kind === "close") return undefined;
  return {
    label: kind === "approve" ? "good" : "bad",
    source: source === AUDIT_SOURCE ? "audit" : "answer",
    by,
    text,
  };
}

export function outcomeOfAnswer(entry: Entry<AnswerRecord>): Omit<Entry<Outcome>, "seq"> | undefined {
  const { decision, answer, source } = entry.body;
  const said = saidByAnswer(answer, source);
  if (decision === null || !said) return undefined;
  const id = `out_${entry.id.slice(entry.id.indexOf("_") + 1)}`;
  return { ...entry, id, kind: "outcome", body: { decision, ...said } };
}

/** The last word, given outcomes in the order of their time. */
export function finalLabel(outcomes: readonly Pick<Outcome, "source" | "label">[]): Label | null {
  const standing = new Map<Outcome["source"], Label | null>();
  for (const { source, label } of outcomes) {
    standing.delete(source);
    standing.set(source, label);
  }
  return [...standing.values()].findLast((label) => label !== null) ?? null;
}
