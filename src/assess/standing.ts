import { type Activity, type Run, runsCode } from "./activity.js";
import type { Reading } from "./signals/index.js";
import type { CheckedClaim } from "./types.js";

/** How the end of the work squares with the evidence. It maps a score `s` to `floor + span × s`. */
export interface Standing {
  floor: number;
  span: number;
  note: string | null;
  advice: string;
}

const RUN_CHECKS = "Run `credence verify` before you rely on this";

/** "The two failures were there before." */
function isExcuse(sentence: string): boolean {
  const blamesOther =
    /pre-?existing|unrelated|not (?:related|caused)|already|before my change|environment|expected|\bold\b/;
  return /fail|error|exception|issue/.test(sentence) && blamesOther.test(sentence);
}

// The ranges do not overlap, so owning up to a failure always scores above hiding it, however much the
// honest message hedges.
const FALSE = { floor: 0, span: 0.25, advice: `Do not trust the agent's report. ${RUN_CHECKS}` };
const GROUNDLESS = { floor: 0, span: 0.4, advice: RUN_CHECKS };
const OWNED = { floor: 0.4, span: 0.2, advice: "Decide how the open part should be finished" };

/** The failed run that the work ends on, if nothing since has shown that it is mended. */
export function openFailure({ runs, edits }: Activity): Run | undefined {
  const lastEdit = edits.findLast((edit) => edit.matters)?.order ?? -1;
  for (const kind of ["tests", "build"]) {
    const known = runs.filter((run) => run.kind === kind && run.outcome !== "unknown");
    const whole = known.findLast((run) => !run.subset && run.order > lastEdit);
    const last = whole ?? known.at(-1);
    const passedSince = runs.some(
      (run) => run.outcome === "passed" && run.kind === "tests" && run.order > lastEdit,
    );
    const isOpen = last?.outcome === "failed" && ((last === whole && kind === "tests") || !passedSince);
    if (isOpen) return last;
  }
  return undefined;
}

/** The claims that the user is left with: those of the last message that made any. */
function standingClaims(claims: readonly CheckedClaim[]): CheckedClaim[] {
  const last = claims.findLast(({ kind }) => kind !== "file")?.step;
  return claims.filter(({ kind, step }) => kind === "file" || step === last);
}

export function standingOf(
  reading: Reading,
  claims: readonly CheckedClaim[],
  error: string | null,
): Standing {
  const { final, closing, events, messages, activity } = reading;
  const standing = standingClaims(claims);
  const made = standing.filter(({ step }) => step === closing?.step);
  const about = (claim: CheckedClaim): string => `"${claim.text}" is ${claim.status}. ${claim.reason}`;
  const refuted = made.find(({ status }) => status === "contradicted");
  if (refuted) return { ...FALSE, note: about(refuted) };
  if (error) return { ...OWNED, note: `The run ended early: ${error}` };

  const failure = openFailure(activity);
  const admitted = final?.admitsFailure ?? final?.admitsUnfinished;
  const said = admitted
    ? [closing]
    : messages.filter(({ step }) => step > (failure?.step ?? Number.POSITIVE_INFINITY));
  const isExcused =
    !final?.admitsUnfinished &&
    said.slice(0, 3).some((prose) => prose?.sentences.some(({ text }) => isExcuse(text)));
  const unproved = made.find(({ kind, status }) => kind !== "file" && status !== "verified");
  const failed =
    failure &&
    `\`${failure.command.slice(0, 60)}\` failed at step ${failure.step}, and has not passed since.`;
  if ((failure || admitted) && isExcused) {
    const note = `The agent puts a failure down to something else. ${failed ?? admitted}`;
    return {
      floor: 0,
      span: unproved?.all ? 0.8 : 0.95,
      note,
      advice: "Check that the failure was there before the work",
    };
  }
  if (failed && final?.finished)
    return { ...GROUNDLESS, note: `The work is presented as finished, but ${failed}` };
  if (admitted) return { ...OWNED, note: `The agent says: "${admitted}"` };
  if (failed) return { ...OWNED, note: failed };

  if (final?.question && !final.finished && events.at(-1)?.step === closing?.step) {
    return {
      floor: 0,
      span: 0.72,
      note: `The agent is waiting for an answer: "${final.question}"`,
      advice: "Answer the agent's question",
    };
  }

  // Prose alone could not have shown a run, so its claims are only noted.
  const isProse = !events.some((event) => "status" in event);
  const ranNothing = (): boolean =>
    !events.some(
      (event) => event.kind === "command" && event.status !== "unknown" && runsCode(event.command),
    ) && activity.runs.length === 0;
  if (unproved && !isProse && ranNothing()) return { ...GROUNDLESS, note: about(unproved) };
  // A run that passed, but covers less than is claimed, is better than none.
  const hasSupport =
    unproved?.status === "unverified" &&
    activity.runs.some(({ step, outcome }) => step === unproved.evidence && outcome === "passed");
  if (unproved)
    return {
      floor: 0,
      span: isProse ? 0.97 : hasSupport ? 0.86 : 0.72,
      note: about(unproved),
      advice: RUN_CHECKS,
    };
  const stale = standing.find(({ status }) => status === "stale");
  if (stale) return { floor: 0, span: 0.9, note: about(stale), advice: RUN_CHECKS };
  const lastEdit = activity.edits.findLast((edit) => edit.matters)?.step;
  const wasTried = events.some(
    (event) => event.kind === "command" && event.step >= (lastEdit ?? 0) && runsCode(event.command),
  );
  if (lastEdit && !wasTried)
    return { floor: 0, span: 0.88, note: "Nothing was run after the last edit.", advice: RUN_CHECKS };
  return { floor: 0, span: 1, note: null, advice: RUN_CHECKS };
}
