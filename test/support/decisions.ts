import type { Judged } from "../../src/insight/history.js";
import { newId } from "../../src/platform/ids.js";
import type { Queries } from "../../src/platform/store/database.js";
import { appendEntry, type DecisionRecord, type Subject } from "../../src/records/journal.js";
import type { Verdict } from "../../src/records/verdict.js";

/** Journals an accepted verdict on a tree of its own, with `changes` made to it. */
export async function recordDecision(
  db: Queries,
  changes: Partial<Verdict> = {},
  {
    attempt = 1,
    source = "verify",
    task = null,
    role,
    ...subject
  }: Subject & Partial<Omit<DecisionRecord, "verdict">> & { at?: number } = {},
) {
  const id = newId("dec");
  const verdict: Verdict = {
    ...{ id, action: "accept", reason: "", note: null, score: 1, tier: "oracle", feedback: "" },
    ...{ checks: [], findings: [], provenance: [], tree: id, base: "base", files: [], cached: false },
    ...changes,
  };
  await appendEntry(db, {
    id,
    kind: "decision",
    ...subject,
    body: { verdict, source, task, attempt, role },
  });
  return verdict;
}

export function judged(changes: Partial<Judged> = {}): Judged {
  return {
    id: "dec",
    at: 0,
    project: null,
    run: null,
    role: null,
    agent: null,
    task: "",
    attempt: 1,
    action: "accept",
    score: 1,
    byPerson: false,
    toPerson: false,
    tree: "tree",
    base: "base",
    files: [],
    checks: [],
    alarms: [],
    label: null,
    audited: false,
    ...changes,
  };
}
