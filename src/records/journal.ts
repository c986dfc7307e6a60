import { CredenceError } from "../platform/errors.js";
import { newId } from "../platform/ids.js";
import { maskedJson } from "../platform/secrets.js";
import type { Queries, SqlValue } from "../platform/store/database.js";
import { readRow, wholeRows } from "../platform/store/rows.js";
import { gathered, jsonMember, matching } from "./search.js";
import type { Verdict } from "./verdict.js";
import { where } from "./where.js";

/** What an entry is about. Each is a column that entries can be listed by. */
export interface Subject {
  /** The repository's main working folder, the same from each of its worktrees. */
  project?: string | null;
  /** The run or conversation. */
  run?: string | null;
  agent?: string | null;
  /** Any key to find the entry by later, such as a hash of its inputs. */
  lookup?: string | null;
}

export interface Entry<Body = unknown> extends Required<Subject> {
  seq: number;
  id: string;
  /** `decision`, `assessment`, `outcome`, and so on. It fixes the shape of `body`. */
  kind: string;
  at: number;
  body: Body;
}

/** The body of an entry of kind `decision`. */
export interface DecisionRecord {
  verdict: Verdict;
  /** The door: `verify`, `hook`, `run`, `mcp`, `api`. */
  source: string;
  task: string | null;
  /** From 1. */
  attempt: number;
  role?: string;
}

export interface JournalQuery extends Subject {
  kind?: string;
  /** Only entries with a smaller or larger `seq`, for paging and following. */
  before?: number;
  after?: number;
  /** Only entries from this time on. */
  since?: number;
  /** Words that must each be in a decision's task, reason, project, agent, role, run or id, or name who judged it. */
  text?: string;
  /** Default 100. */
  limit?: number;
  oldestFirst?: boolean;
}

function parse<Body>(row: Entry<string>): Entry<Body> {
  return readRow(`Entry ${row.id} of the journal`, () => {
    const body = JSON.parse(row.body);
    if (body === null || (row.kind === "decision" && !body.verdict.action)) throw new Error("It is empty.");
    return { ...row, body };
  });
}

/** Appends an entry, with secrets masked, and resolves to its id. Appending an id again changes nothing. */
export async function appendEntry<Body>(
  db: Queries,
  entry: Subject & { kind: string; body: Body; id?: string; at?: number },
): Promise<string> {
  const { kind, id = newId(kind.slice(0, 3)), at = Date.now() } = entry;
  const subject: SqlValue[] = [
    entry.project ?? null,
    entry.run ?? null,
    entry.agent ?? null,
    entry.lookup ?? null,
  ];
  await db.run(
    `INSERT INTO journal (id, kind, at, project, run, agent, lookup, body)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING`,
    [id, kind, at, ...subject, maskedJson(entry.body)],
  );
  return id;
}

function searched({ dialect }: Queries): string[] {
  const own = ["task", "role", "verdict.reason"].map((path) => jsonMember(dialect, "body", path));
  const people = ["by", "answer.by"].map((path) =>
    gathered(dialect, jsonMember(dialect, "said.body", path), "journal said WHERE said.lookup = journal.id"),
  );
  return ["id", "project", "run", "agent", ...own, ...people];
}

/** Newest first, unless asked otherwise. A damaged entry is passed over, with a warning. */
export async function listEntries<Body>(db: Queries, query: JournalQuery = {}): Promise<Entry<Body>[]> {
  const filter = where({
    "kind = ?": query.kind,
    "project = ?": query.project,
    "run = ?": query.run,
    "agent = ?": query.agent,
    "lookup = ?": query.lookup,
    "seq < ?": query.before,
    "seq > ?": query.after,
    "at >= ?": query.since,
    ...matching(db.dialect, searched(db), query.text),
  });
  const sql = `SELECT * FROM journal ${filter.sql} ORDER BY seq ${query.oldestFirst ? "ASC" : "DESC"} LIMIT ?`;
  const { limit = 100 } = query;
  const rows = await db.all<Entry<string>>(sql, [...filter.params, limit]);
  const entries = wholeRows(rows, parse<Body>);
  if (rows.length < limit || entries.length === limit) return entries;
  const further = { [query.oldestFirst ? "after" : "before"]: rows.at(-1)?.seq };
  return entries.concat(await listEntries<Body>(db, { ...query, ...further, limit: limit - entries.length }));
}

export async function getEntry<Body>(db: Queries, id: string): Promise<Entry<Body>> {
  const row = await db.get<Entry<string>>("SELECT * FROM journal WHERE id = ?", [id]);
  if (!row)
    throw new CredenceError("not-found", `The journal has no entry "${id}". \`credence log\` lists them.`);
  return parse<Body>(row);
}
