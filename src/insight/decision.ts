import { CredenceError } from "../platform/errors.js";
import { patchBetween, readTexts } from "../platform/git-objects.js";
import { maskSecrets } from "../platform/secrets.js";
import type { Queries } from "../platform/store/database.js";
import { openFindings } from "../records/findings.js";
import { clippedDiff, getItem, listItems } from "../records/inbox.js";
import type { InboxSummary } from "../records/inbox-item.js";
import { type DecisionRecord, type Entry, getEntry, listEntries } from "../records/journal.js";
import type { Verdict } from "../records/verdict.js";
import { finalLabel, type Label, type Outcome, saidByAnswer } from "./outcomes.js";

const MAX_EXCERPTS = 5;
const EXCERPT_LINES = 12;

/** The lines of a file from `line` on. */
interface Excerpt {
  file: string;
  line: number;
  text: string;
}

type DatedOutcome = Omit<Outcome, "decision"> & { at: number; item: string | null };

export interface DecisionDetail
  extends Pick<Entry, "id" | "at" | "project" | "run" | "agent">,
    Omit<DecisionRecord, "role"> {
  role: string | null;
  diff: string | null;
  /** What the findings point at in files that did not change, such as a test that fails. */
  excerpts: Excerpt[];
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

async function excerptsOf(project: string, verdict: Verdict): Promise<Excerpt[]> {
  const places = openFindings(verdict)
    .flatMap(({ file, line }) => (file && line && !verdict.files.includes(file) ? { file, line } : []))
    .slice(0, MAX_EXCERPTS);
  const texts = await readTexts(
    project,
    places.map(({ file }) => `${verdict.tree}:${file}`),
  );
  return places.flatMap(({ file, line }, at) => {
    const lines = texts[at]?.split(/\r?\n/).slice(line - 1, line - 1 + EXCERPT_LINES) ?? [];
    const text = maskSecrets(lines.join("\n"))
      .replace(/^(.{300}).+/gm, "$1…")
      .trimEnd();
    return text ? { file, line, text } : [];
  });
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
  const excerpts = project && patch !== undefined ? await excerptsOf(project, verdict) : [];
  const outcomes = await outcomesOf(db, id, items);
  const about = { id, at, project, run, agent, role, source, task, attempt };
  return { ...about, verdict, diff, excerpts, items, outcomes, label: finalLabel(outcomes) };
}
