import type { Transcript, TranscriptEvent } from "../transcript/events.js";
import { type Activity, between } from "./activity/activity.js";
import type { KnownCheck } from "./activity/commands.js";
import { checkRunClaims } from "./claims.js";
import { currentPass, openFailure, unclearRun } from "./ending.js";
import { readClosing } from "./final-message.js";
import { cannotTell, type Ruling, ruling } from "./run-claims.js";
import type { ClaimStatus } from "./types.js";
import { conversationOf } from "./work.js";

/** `unverified` has no evidence. `unknown` has a run behind it whose result the transcript does not show. */
export type DoneStatus = ClaimStatus | "unknown";

/** A turn that ends by presenting its work as finished. */
export interface DoneClaim {
  step: number;
  at: number | null;
  text: string;
  status: DoneStatus;
  reason: string;
  /** The same in every fork that repeats the turn. */
  record?: string;
}

/** Worst first. */
export const DONE_STATUSES: readonly DoneStatus[] = [
  "contradicted",
  "stale",
  "unverified",
  "unknown",
  "verified",
];

/** The message that ends each turn, with the step at which the turn began. A hook's feedback ends one too. */
function turnEnds(
  events: readonly TranscriptEvent[],
): Map<number, { from: number; message: TranscriptEvent }> {
  const ends: ReturnType<typeof turnEnds> = new Map();
  let from = 0;
  let last: TranscriptEvent | undefined;
  let justSpoke = false;
  const close = (step: number): void => {
    if (last) ends.set(last.step, { from, message: last });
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
function evidenceFor(activity: Activity): Ruling {
  const { runs, edits } = activity;
  const failure = openFailure(activity);
  const { order = -1, step = 0 } = edits.findLast(({ matters }) => matters) ?? {};
  if (failure && failure.order > order)
    return ruling("contradicted", `The last run failed, at step ${failure.step}.`);
  const passed =
    currentPass(activity) ?? runs.findLast(({ kind, outcome }) => kind !== "lint" && outcome === "passed");
  if (passed && passed.order > order && !failure)
    return ruling("verified", `A run passed at step ${passed.step}.`);
  const unclear = unclearRun(activity);
  if (unclear) return cannotTell(`Something was run at step ${unclear}, but it shows no result of tests.`);
  if (failure)
    return ruling(
      "unverified",
      `The last run failed, at step ${failure.step}, and none came after the next edit.`,
    );
  if (!passed) return ruling("unverified", "No test or build passed.");
  return ruling("stale", `A run passed at step ${passed.step}, before the edit at step ${step}.`);
}

function statusOf({ status, unknown }: Ruling): DoneStatus {
  return unknown ? "unknown" : status;
}

/** Turns that changed no code and claim no check are left out: there is nothing to prove. */
export function doneClaimsOf(transcript: Transcript, known?: readonly KnownCheck[]): DoneClaim[] {
  const conversation = conversationOf(transcript, known);
  const ends = turnEnds(transcript.events);
  return conversation.messages.flatMap((prose) => {
    const end = ends.get(prose.step);
    if (!end || !readClosing(prose).finished) return [];
    const { step, at = null, record } = end.message;
    const activity = between(conversation.activity, 0, step);
    const claims = checkRunClaims({ messages: [prose], activity, turns: [] });
    // A word on the linter that nothing shows does not outweigh tests that passed.
    const [worst] = claims
      .filter(
        ({ kind, status }) =>
          kind === "tests" || status === "contradicted" || claims.every((other) => other.kind !== "tests"),
      )
      .sort((a, b) => DONE_STATUSES.indexOf(statusOf(a)) - DONE_STATUSES.indexOf(statusOf(b)));
    if (!worst && !activity.edits.some((edit) => edit.matters && edit.step > end.from)) return [];
    const judged = worst ?? { ...evidenceFor(activity), text: prose.quoteAt(prose.sentences[0]?.start ?? 0) };
    return { step, at, record, text: judged.text, status: statusOf(judged), reason: judged.reason };
  });
}
