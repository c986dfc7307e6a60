import { CredenceError } from "../platform/errors.js";
import { newId } from "../platform/ids.js";
import { maskedJson, maskSecrets } from "../platform/secrets.js";
import type { Database, Queries } from "../platform/store/database.js";
import { readRow, wholeRows } from "../platform/store/rows.js";
import type { Answer, AnswerKind, InboxDetails, InboxItem, InboxStatus, InboxSummary } from "./inbox-item.js";
import { appendEntry } from "./journal.js";
import { jsonMember, matching } from "./search.js";
import { where } from "./where.js";

export interface NewItem
  extends Partial<Pick<InboxSummary, "run" | "project" | "agent" | "tree" | "decision" | "urgency">> {
  reason: string;
  source: string;
  /** Opening the same key again gives the first item back, whatever its status. */
  once?: string;
  details: InboxDetails;
}

export interface InboxQuery
  extends Partial<Pick<InboxSummary, "run" | "project" | "tree" | "source" | "decision">> {
  /** Default `open`. */
  status?: InboxStatus | "all";
  /** Only items opened or answered from this time on. */
  changedSince?: number;
  /** Words that must each be in the task, reason, project, agent, run, id, or the answer and who gave it. */
  text?: string;
  /** Only open items with an answer that can still be taken back, or only those without. */
  held?: boolean;
  /** Gives the start of each task too. */
  withTask?: boolean;
  limit?: number;
  offset?: number;
}

type Row = Omit<InboxSummary, "answer"> & { answer: string | null };

const SUMMARY = `id, run, reason, status, source, urgency, created_at AS "createdAt", project, agent, tree, decision, answer`;
const STATUS: Readonly<Record<Answer["kind"], InboxStatus>> = {
  approve: "approved",
  reject: "rejected",
  guide: "guided",
  close: "closed",
};
const MAX_DIFF_CHARS = 500_000;
const LISTED_TASK_CHARS = 200;

function summary({ task, ...row }: Row): InboxSummary {
  const answer = readRow(`Item ${row.id} of the inbox`, () => JSON.parse(row.answer ?? "null"));
  const start = task && JSON.parse(task)?.slice(0, LISTED_TASK_CHARS);
  return {
    ...row,
    ...(answer && row.status === "open" ? { answer: null, held: answer } : { answer }),
    ...(start && { task: start }),
  };
}

export function clippedDiff(diff: string): string {
  if (diff.length <= MAX_DIFF_CHARS) return diff;
  return `${diff.slice(0, diff.lastIndexOf("\n", MAX_DIFF_CHARS))}\n[the rest of the diff is left out]\n`;
}

function filterOf({ dialect }: Queries, query: InboxQuery): ReturnType<typeof where> {
  const answer = ["by", "text"].map((member) => jsonMember(dialect, "answer", member));
  const searched = [
    "id",
    "reason",
    "project",
    "agent",
    "run",
    jsonMember(dialect, "details", "task"),
    ...answer,
  ];
  return where({
    "status = ?": query.status === "all" ? undefined : (query.status ?? "open"),
    "run = ?": query.run,
    "project = ?": query.project,
    "tree = ?": query.tree,
    "source = ?": query.source,
    "updated_at >= ?": query.changedSince,
    "decision = ?": query.decision,
    [`${query.held ? "" : "NOT "}(status = ? AND answer IS NOT NULL)`]:
      query.held === undefined ? undefined : "open",
    ...matching(dialect, searched, query.text),
  });
}

/** Stores an item. Announce it afterwards, never before. */
export async function openItem(db: Queries, item: NewItem): Promise<InboxItem> {
  const id = newId("ask");
  const now = Date.now();
  const details = { ...item.details, diff: item.details.diff && clippedDiff(item.details.diff) };
  const once = item.once ?? id;
  const links = [item.project, item.run, item.agent, item.tree, item.decision].map((link) => link ?? null);
  await db.run(
    `INSERT INTO inbox (id, once, status, source, urgency, created_at, updated_at, project, run, agent, tree, decision, reason, details)
     VALUES (?, ?, 'open', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (once) DO NOTHING`,
    [
      id,
      once,
      item.source,
      item.urgency ?? 0.5,
      now,
      now,
      ...links,
      maskSecrets(item.reason),
      maskedJson(details),
    ],
  );
  const stored = await db.get<{ id: string }>("SELECT id FROM inbox WHERE once = ?", [once]);
  return getItem(db, stored?.id ?? id);
}

export async function getItem(db: Queries, id: string): Promise<InboxItem> {
  const found = await db.get<Row & { details: string }>(
    `SELECT ${SUMMARY}, details FROM inbox WHERE id = ?`,
    [id],
  );
  if (!found)
    throw new CredenceError("not-found", `The inbox has no item "${id}". \`credence inbox\` lists them.`);
  const { details, ...row } = found;
  return { ...summary(row), ...readRow(`Item ${id} of the inbox`, () => JSON.parse(details)) };
}

/** Most urgent first, then oldest first. */
export async function listItems(db: Queries, query: InboxQuery = {}): Promise<InboxSummary[]> {
  const filter = filterOf(db, query);
  const task = query.withTask ? `, ${jsonMember(db.dialect, "details", "task")} AS task` : "";
  const rows = await db.all<Row>(
    `SELECT ${SUMMARY}${task} FROM inbox ${filter.sql} ORDER BY urgency DESC, seq LIMIT ? OFFSET ?`,
    [...filter.params, query.limit ?? 2 ** 31 - 1, query.offset ?? 0],
  );
  return wholeRows(rows, summary);
}

export async function countItems(db: Queries, query: InboxQuery = {}): Promise<number> {
  const filter = filterOf(db, query);
  return (
    (await db.get<{ n: number }>(`SELECT COUNT(*) AS n FROM inbox ${filter.sql}`, filter.params))?.n ?? 0
  );
}

/** The conditional update is what lets exactly one of several rivals win. */
async function settle(db: Queries, id: string, answer: Answer): Promise<boolean> {
  const sql = "UPDATE inbox SET status = ?, answer = ?, updated_at = ? WHERE id = ? AND status = 'open'";
  return (await db.run(sql, [STATUS[answer.kind], JSON.stringify(answer), answer.at, id])) === 1;
}

/** The body of a journal entry of kind `answer`. Its `lookup` is the decision's id. */
export interface AnswerRecord {
  item: string;
  source: string;
  decision: string | null;
  answer: Answer;
}

export interface GivenAnswer {
  kind: AnswerKind;
  text?: string | null;
  by: string;
}

export function answerOf(id: string, given: GivenAnswer, at: number): Answer {
  const answer: Answer = { kind: given.kind, text: given.text?.trim() || null, by: given.by, at };
  if (answer.kind !== "guide" || answer.text) return answer;
  throw new CredenceError(
    "bad-usage",
    `Guidance needs words for the agent: credence inbox guide ${id} "what to do".`,
  );
}

export function alreadyAnswered({ id, status, answer }: InboxSummary): CredenceError {
  return new CredenceError(
    "already-answered",
    `${id} was already ${status} by ${answer?.by}. That answer stands.`,
  );
}

/** Makes an answer final and journals it, in the caller's transaction. */
export async function recordAnswer(tx: Queries, id: string, answer: Answer): Promise<InboxItem> {
  const won = await settle(tx, id, answer);
  const item = await getItem(tx, id);
  if (!won) throw alreadyAnswered(item);
  const { project, run, agent, decision, source } = item;
  await appendEntry<AnswerRecord>(tx, {
    kind: "answer",
    project,
    run,
    agent,
    lookup: decision,
    body: { item: id, source, decision, answer },
  });
  return item;
}

/** Records a person's answer, exactly once: a second one throws `already-answered`. */
export async function answerItem(db: Database, id: string, given: GivenAnswer): Promise<InboxItem> {
  const answer = answerOf(id, given, Date.now());
  return db.transaction((tx) => recordAnswer(tx, id, answer));
}

/** Withdraws a question that no longer needs an answer. False if it was not open. */
export function closeItem(db: Queries, id: string, why: string): Promise<boolean> {
  return settle(db, id, { kind: "close", text: why, by: "credence", at: Date.now() });
}
