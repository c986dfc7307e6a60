import type { Queries } from "../platform/store/database.js";
import { type DecisionRecord, listEntries } from "../records/journal.js";
import { similarity, termSet } from "../text/similarity.js";

/** Fewer similar tasks than this say nothing. */
export const ENOUGH_HISTORY = 3;
const SIMILAR = 0.4;
const REMEMBERED = 1000;
const TASK_CHARS = 2000;

export interface History {
  similar: number;
  succeeded: number;
}

interface FirstAttempts {
  seq: number;
  /** By what was judged, so that verifying the same work again does not count twice. */
  results: Map<string, { terms: ReadonlySet<string>; accepted: boolean }>;
}

/** A batch or a server asks many times, and reads each entry once. */
const known = new WeakMap<Queries, FirstAttempts>();

async function firstAttempts(db: Queries): Promise<FirstAttempts> {
  const attempts = known.get(db) ?? { seq: 0, results: new Map() };
  known.set(db, attempts);
  const entries = await listEntries<DecisionRecord>(db, {
    kind: "decision",
    after: attempts.seq,
    limit: REMEMBERED,
  });
  for (const { seq, project, run, body } of entries.reverse()) {
    attempts.seq = Math.max(attempts.seq, seq);
    const { task, attempt, verdict } = body;
    if (!task || attempt !== 1 || verdict.score === null) continue;
    const key = JSON.stringify([project, run, verdict.tree, task.slice(0, 200)]);
    attempts.results.set(key, {
      terms: termSet(task.slice(0, TASK_CHARS)),
      accepted: verdict.action === "accept",
    });
  }
  for (const key of [...attempts.results.keys()].slice(0, -REMEMBERED)) attempts.results.delete(key);
  return attempts;
}

/** How first attempts at tasks like this one fared. Those that no check settled are left out. */
export async function historyOf(db: Queries, task: string): Promise<History> {
  const { results } = await firstAttempts(db);
  const terms = termSet(results.size > 0 ? task.slice(0, TASK_CHARS) : "");
  const similar = [...results.values()].filter((result) => similarity(terms, result.terms) >= SIMILAR);
  return { similar: similar.length, succeeded: similar.filter(({ accepted }) => accepted).length };
}

export function describeHistory({ similar, succeeded }: History): string {
  if (similar < ENOUGH_HISTORY)
    return `Too few similar tasks in the journal to judge by (${similar}; it takes ${ENOUGH_HISTORY}).`;
  return `${similar} similar tasks had ${Math.round((100 * succeeded) / similar)}% first-attempt success.`;
}
