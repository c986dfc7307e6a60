import type { Judged } from "./history.js";

/** A piece of work: a first attempt with its retries, and with whatever supervisors then made of it. */
export type Work = [Judged, ...Judged[]];

function carriesOn(piece: Work, decision: Judged): boolean {
  const [first] = piece;
  const last = piece.at(-1) ?? first;
  if (decision.role === null) {
    const resumes = last.base === decision.base && (last.action === "retry" || last.tree === decision.tree);
    return decision.attempt > 1 || (resumes && (!decision.task || !last.task || decision.task === last.task));
  }
  // Guidance is added to the task's end. A reviewer has no agent of its own on record, and takes nothing over.
  if (last.base !== decision.base || !decision.task.startsWith(first.task)) return false;
  if (decision.role === last.role) return decision.attempt > last.attempt;
  return last.action === "escalate" && !last.toPerson && decision.agent !== null;
}

/** Chains attempts into pieces of work. An acceptance ends one. A run may have several under way at once. */
export function piecesOfWork(history: readonly Judged[]): Work[] {
  const pieces: Work[] = [];
  const open = new Map<string, Work[]>();
  for (const decision of history) {
    const key = `${decision.project}\0${decision.run}`;
    const others = open.get(key) ?? [];
    const earlier = others.findLast((piece) => carriesOn(piece, decision));
    const piece: Work = earlier ?? [decision];
    if (earlier) earlier.push(decision);
    else pieces.push(piece);
    const rest = decision.role === null ? [] : others.filter((other) => other !== piece);
    open.set(key, decision.action === "accept" ? rest : [...rest, piece]);
  }
  return pieces;
}
