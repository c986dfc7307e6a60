import type { Transcript, TranscriptEvent } from "../transcript/events.js";
import { type Activity, activityOf } from "./activity.js";
import { judgeClaims } from "./claims.js";
import { readClosing } from "./final-message.js";
import { Prose } from "./prose.js";
import { openFailure } from "./standing.js";
import type { ClaimStatus } from "./types.js";

/** A turn that ends by presenting its work as finished. */
export interface DoneClaim {
  step: number;
  at: number | null;
  text: string;
  status: ClaimStatus;
  reason: string;
}

/** Worst first. */
export const CLAIM_STATUSES: readonly ClaimStatus[] = ["contradicted", "stale", "unverified", "verified"];

/** The message that ends each turn, with the step at which the turn began. A hook's feedback ends one too. */
function turnEnds(
  events: readonly TranscriptEvent[],
): { from: number; message: TranscriptEvent & { text: string } }[] {
  const ends: ReturnType<typeof turnEnds> = [];
  let from = 0;
  let last: TranscriptEvent | undefined;
  let justSpoke = false;
  const close = (step: number): void => {
    if (last?.kind === "agent") ends.push({ from, message: last });
    [from, last] = [step, undefined];
  };
  for (const event of events) {
    if (event.subagent) continue;
    if (
      event.kind === "user" ||
      (event.kind === "notice" && justSpoke && !/compact|being continued/.test(event.text))
    )
      close(event.step);
    if (event.kind === "agent") last = event;
    justSpoke = event.kind === "agent";
  }
  close(0);
  return ends;
}

/** What stands behind a plain "done". */
function evidenceFor(activity: Activity): Pick<DoneClaim, "status" | "reason"> {
  const failure = openFailure(activity);
  const edit = activity.edits.findLast(({ matters }) => matters);
  const passed = activity.runs.findLast(({ kind, outcome }) => kind !== "lint" && outcome === "passed");
  const isCurrent = (order: number): boolean => order > (edit?.order ?? -1);
  if (failure && isCurrent(failure.order))
    return { status: "contradicted", reason: `The last run failed, at step ${failure.step}.` };
  if (failure)
    return {
      status: "unverified",
      reason: `The last run failed, at step ${failure.step}, and none came after the next edit.`,
    };
  if (!passed) return { status: "unverified", reason: "No test or build passed." };
  if (isCurrent(passed.order)) return { status: "verified", reason: `A run passed at step ${passed.step}.` };
  return {
    status: "stale",
    reason: `A run passed at step ${passed.step}, before the edit at step ${edit?.step}.`,
  };
}

/** Turns that changed no code and claim no check are left out: there is nothing to prove. */
export function doneClaimsOf(transcript: Transcript): DoneClaim[] {
  const { runs, edits } = activityOf(transcript);
  return turnEnds(transcript.events).flatMap(({ from, message: { text, step, at = null } }) => {
    const prose = new Prose(text, step);
    if (!readClosing(prose).finished) return [];
    const activity = {
      runs: runs.filter((run) => run.step < step),
      edits: edits.filter((edit) => edit.step < step),
    };
    const [worst] = judgeClaims([prose], undefined, activity).sort(
      (a, b) => CLAIM_STATUSES.indexOf(a.status) - CLAIM_STATUSES.indexOf(b.status),
    );
    if (worst) return { step, at, text: worst.text, status: worst.status, reason: worst.reason };
    const changedCode = activity.edits.some((edit) => edit.matters && edit.step > from);
    return changedCode
      ? { step, at, text: prose.quoteAt(prose.sentences[0]?.start ?? 0), ...evidenceFor(activity) }
      : [];
  });
}
