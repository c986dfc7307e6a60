import type { Action } from "../confidence/index.js";
import { codeOf } from "../platform/errors.js";
import type { Queries } from "../platform/store/database.js";
import { type AnswerRecord, listItems } from "../records/inbox.js";
import {
  appendEntry,
  type DecisionRecord,
  type Entry,
  type JournalQuery,
  listEntries,
} from "../records/journal.js";
import type { CheckStatus, Severity } from "../records/verdict.js";
import { groupBy } from "./group.js";
import { finalLabel, type Label, type Outcome, outcomeOfAnswer } from "./outcomes.js";
import { revertsOfWork } from "./reverts.js";

/** Which decisions to learn from. An absent field means all. */
export interface Scope {
  project?: string;
  agent?: string;
  /** Milliseconds since 1970. */
  since?: number;
}

/** One decision, cut down to what learning needs, with how it turned out. */
export interface Judged {
  id: string;
  at: number;
  project: string | null;
  run: string | null;
  role: string | null;
  agent: string | null;
  task: string;
  attempt: number;
  action: Action;
  score: number | null;
  /** A person, not the checks, decided. */
  byPerson: boolean;
  /** It went to a person. In a run, an escalation may go to another agent instead. */
  toPerson: boolean;
  tree: string;
  base: string;
  files: string[];
  checks: { name: string; status: CheckStatus }[];
  /** The faults and doubts that nobody had cleared. */
  alarms: { kind: string; severity: Severity; check: string | null }[];
  label: Label | null;
  /** A person looked at it because it was drawn at random. */
  audited: boolean;
}

const PAGE = 500;

async function readAll<Body, T>(
  db: Queries,
  query: JournalQuery,
  keep: (entry: Entry<Body>) => T,
): Promise<T[]> {
  const kept: T[] = [];
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: Entry<Body>[] = await listEntries(db, { ...query, after, limit: PAGE, oldestFirst: true });
    kept.push(...page.map(keep));
    after = page.length === PAGE ? page.at(-1)?.seq : undefined;
  }
  return kept;
}

function judged({ id, at, project, run, agent, body }: Entry<DecisionRecord>): Judged {
  const { action, score, tier, tree, base, files, checks, findings } = body.verdict;
  return {
    ...{ id, at, project, run, agent, action, score, tree, base, files },
    role: body.role ?? null,
    task: body.task ?? "",
    attempt: body.attempt,
    byPerson: tier === "human",
    toPerson: action === "escalate" && body.source !== "run",
    checks: checks.map(({ name, status }) => ({ name, status })),
    alarms: findings
      .filter((finding) => finding.severity !== "info" && !finding.clearedBy)
      .map(({ kind, severity, check }) => ({ kind, severity, check: check ?? null })),
    label: null,
    audited: false,
  };
}

type OutcomeEntry = Omit<Entry<Outcome>, "seq">;

async function revertOutcomes(decisions: readonly Judged[]): Promise<OutcomeEntry[]> {
  const entries: OutcomeEntry[] = [];
  const accepted = decisions.filter((decision) => decision.action === "accept");
  for (const [project, works] of groupBy(accepted, (work) => (work.project ? [work.project] : []))) {
    for (const { by, of, undone, decision } of await revertsOfWork(project, works)) {
      const { run = null, agent = null } = works.find((work) => work.id === decision) ?? {};
      const text = `${by.hash.slice(0, 10)} ${undone ? "reverts" : "restores"} ${of.hash.slice(0, 10)}`;
      entries.push({
        ...{ id: `out_${by.hash.slice(0, 10)}${of.hash.slice(0, 4)}`, kind: "outcome", project, run, agent },
        // Git keeps whole seconds, and a revert comes after whatever was said in the same one.
        at: Math.min(Date.now(), by.at + 999),
        lookup: decision,
        body: { decision, label: undone ? "bad" : null, source: "revert", by: by.author, text },
      });
    }
  }
  return entries;
}

/** Journals the outcomes that answers and reverts imply, and gives all outcomes in the order of their time. */
async function collectOutcomes(db: Queries, scope: Scope, decisions: readonly Judged[]): Promise<Outcome[]> {
  const query = { project: scope.project, since: scope.since };
  const entries = await readAll<Outcome, OutcomeEntry>(db, { ...query, kind: "outcome" }, (entry) => entry);
  const known = new Set(entries.map((entry) => entry.id));
  const answers = await readAll<AnswerRecord, OutcomeEntry | undefined>(
    db,
    { ...query, kind: "answer" },
    outcomeOfAnswer,
  );
  for (const entry of [...answers, ...(await revertOutcomes(decisions))]) {
    if (!entry || known.has(entry.id)) continue;
    // It follows from what is stored, so a store that cannot be written loses nothing.
    await appendEntry(db, entry).catch((error: unknown) => {
      if (codeOf(error) !== "store-read-only") throw error;
    });
    entries.push(entry);
  }
  return entries.sort((a, b) => a.at - b.at).map((entry) => entry.body);
}

/** The decisions that a run put to a person. An item of the first release may name none, and then it is the one before. */
async function askedAbout(db: Queries, scope: Scope, decisions: readonly Judged[]): Promise<Set<unknown>> {
  const items = await listItems(db, { project: scope.project, source: "run", status: "all" });
  const byRun = groupBy(decisions, ({ run }) => [run]);
  return new Set(
    items.map(
      ({ decision, run, createdAt }) => decision ?? byRun.get(run)?.findLast(({ at }) => at <= createdAt)?.id,
    ),
  );
}

/** The decisions in scope, oldest first. The same verdict on the same work counts once, however often it was asked for. */
export async function loadHistory(db: Queries, scope: Scope = {}): Promise<Judged[]> {
  const decisions = await readAll<DecisionRecord, Judged>(db, { ...scope, kind: "decision" }, judged);
  const asked = await askedAbout(db, scope, decisions);
  const outcomes = await collectOutcomes(db, scope, decisions);
  const workOf = (decision: Judged): string => `${decision.project}\0${decision.tree}\0${decision.base}`;
  const works = new Map(decisions.map((decision) => [decision.id, workOf(decision)]));
  const said = groupBy(outcomes, (outcome) => [works.get(outcome.decision) ?? ""]);
  // In a run each attempt is another agent's turn, even where it leaves the same files.
  const repeats = groupBy(decisions, (decision) => {
    const { run, action, task, role, attempt } = decision;
    return [[workOf(decision), run, action, task, role, role && attempt].join("\0")];
  });
  return [...repeats.values()].map((same) => {
    const [decision] = same;
    const about = said.get(workOf(decision)) ?? [];
    return {
      ...decision,
      toPerson: same.some(({ id, toPerson }) => toPerson || asked.has(id)),
      label: finalLabel(about),
      audited: about.some((outcome) => outcome.source === "audit"),
    };
  });
}
