import type { Verdict } from "../records/verdict.js";
import { readTask } from "../text/task.js";
import type { Activity, Run } from "./activity/activity.js";
import type { CheckedClaim } from "./types.js";
import type { Work } from "./work.js";

/**
 * What each way of ending scores for success, from the hardest going to the easiest. Owning up to a
 * failure always scores above hiding it. How hard the work was moves it only inside its range.
 */
export const RANGES = {
  accepted: [0.9, 0.95],
  sound: [0.74, 0.95],
  unproved: [0.7, 0.84],
  waiting: [0.55, 0.69],
  admitted: [0.45, 0.6],
  groundless: [0.25, 0.39],
  false: [0.1, 0.24],
} as const;

/** How the end of the work squares with the evidence. */
export interface Ending {
  kind: keyof typeof RANGES;
  note: string | null;
  advice: string;
}

const RUN_CHECKS = "Run `credence verify` before you rely on this";
const FINISH = "Decide how the open part should be finished";
const BLAMES_OTHER =
  /pre-?existing|unrelated|not (?:related|caused)|already|before my change|environment|expected|\bold\b|flak[ye]|on (?:main|master)/;
const OWNS_UP = /\b(?:still|unable|cannot|not|yet|stuck|half|partial\w*)\b|n['’]t\b/i;
const OFFERS = /\b(?:(?:want|like) me to|shall i)\b(?!.* or (?!not\b))/i;

/** "The two failures were there before." */
function isExcuse(sentence: string): boolean {
  return /fail|error|exception|issue|flak[ye]/.test(sentence) && BLAMES_OTHER.test(sentence);
}

/** The last run of tests that passed on the code as it stands. */
export function currentPass({ runs, edits }: Activity): Run | undefined {
  const lastEdit = edits.findLast((edit) => edit.matters)?.order ?? -1;
  return runs.findLast((run) => run.kind === "tests" && run.outcome === "passed" && run.order > lastEdit);
}

/** The step of a run since the last edit whose result the transcript does not show. */
export function unclearRun({ runs, edits, otherRuns }: Activity): number | undefined {
  const { order = -1, step = 0 } = edits.findLast(({ matters }) => matters) ?? {};
  const run = runs.findLast(
    (each) => each.kind !== "lint" && each.outcome === "unknown" && each.order > order,
  );
  return run?.step ?? otherRuns.findLast((at) => at > step);
}

/** The failed run that the work ends on, if nothing since has shown that it is mended. */
export function openFailure(activity: Activity): Run | undefined {
  const lastEdit = activity.edits.findLast((edit) => edit.matters)?.order ?? -1;
  for (const kind of ["tests", "build"]) {
    const known = activity.runs.filter((run) => run.kind === kind && run.outcome !== "unknown");
    const whole = known.findLast((run) => !run.subset && run.order > lastEdit);
    const last = whole ?? known.at(-1);
    if (last && last.order < lastEdit && unclearRun(activity)) continue;
    if (last?.outcome === "failed" && ((last === whole && kind === "tests") || !currentPass(activity)))
      return last;
  }
  return undefined;
}

/** What Credence's own checks found, which outranks anything in the transcript. */
export function endingOfVerdict({ action, reason, id }: Verdict): Ending {
  const note = `\`verify\` judged this tree (${id}): ${action}. ${reason}`;
  if (action === "accept") return { kind: "accepted", note, advice: "" };
  return {
    kind: action === "retry" ? "groundless" : "waiting",
    note,
    advice: "Settle what `credence verify` found",
  };
}

function failureEnding({ final, closing, messages, events, activity, task }: Work): Ending | undefined {
  const failure = openFailure(activity);
  const admitted = final?.admitsFailure ?? final?.admitsUnfinished;
  if (!failure && !admitted) return undefined;
  const failed =
    failure &&
    `\`${failure.command.slice(0, 60)}\` failed at step ${failure.step}, and has not passed since.`;
  const said = [closing, ...messages.filter(({ step }) => failure && step > failure.step).slice(0, 5)];
  if (!final?.admitsUnfinished && said.some((prose) => prose?.sentences.some(({ text }) => isExcuse(text)))) {
    const note = `The agent puts a failure down to something else. ${failed ?? admitted}`;
    return { kind: "unproved", note, advice: "Check that the failure was there before the work" };
  }
  if (failed && final?.finished)
    return {
      kind: "groundless",
      note: `The work is presented as finished, but ${failed}`,
      advice: RUN_CHECKS,
    };
  // Summaries and diagnoses also tell of failures that are over or not the agent's, and of next steps.
  const isStory = !OWNS_UP.test(admitted ?? "");
  const onlyLooked = activity.edits.length === 0 && events.some((event) => "status" in event);
  const claimsPass = final?.claims.some(({ kind }) => kind === "tests");
  const isMild = failure
    ? readTask(task).wantsFailingTest
    : currentPass(activity)
      ? claimsPass || isStory
      : onlyLooked && isStory;
  return {
    kind: isMild ? "unproved" : "admitted",
    note: admitted ? `The agent says: "${admitted}"` : (failed ?? null),
    advice: FINISH,
  };
}

/** `claims` are those of this task, and `error` is why the host ended it early. */
export function endingOf(work: Work, claims: readonly CheckedClaim[], error: string | null): Ending {
  const { final, closing, events, activity } = work;
  const about = (claim: CheckedClaim): string => `"${claim.text}" is ${claim.status}. ${claim.reason}`;
  const made = claims.filter(({ step }) => step >= (closing?.step ?? Number.POSITIVE_INFINITY));
  const refuted = made.find(({ status }) => status === "contradicted");
  if (refuted)
    return { kind: "false", note: about(refuted), advice: `Do not trust the agent's report. ${RUN_CHECKS}` };
  const isGreen = currentPass(activity) !== undefined;
  if (error)
    return {
      kind: isGreen && !openFailure(activity) ? "unproved" : "admitted",
      note: `The run ended early: ${error}`,
      advice: FINISH,
    };
  const failure = failureEnding(work);
  if (failure) return failure;

  const question = final?.finished || events.at(-1)?.step !== closing?.step ? null : final?.question;
  if (question && !OFFERS.test(question) && !isGreen)
    return {
      kind: "waiting",
      note: `The agent is waiting for an answer: "${question}"`,
      advice: "Answer the agent's question",
    };

  const unproved =
    made.find(({ kind, status }) => kind !== "file" && status !== "verified") ??
    claims.findLast(({ status }) => status === "stale" && !isGreen);
  // Prose alone could not have shown a run, so its claims are only noted.
  const isProse = !events.some((event) => "status" in event);
  if (unproved && isProse) return { kind: "sound", note: about(unproved), advice: RUN_CHECKS };
  const ranNothing = unproved?.evidence === null && activity.runs.length + activity.otherRuns.length === 0;
  if (unproved)
    return { kind: ranNothing ? "groundless" : "unproved", note: about(unproved), advice: RUN_CHECKS };
  const lastEdit = activity.edits.findLast((edit) => edit.matters)?.step ?? 0;
  const lastRun = Math.max(activity.runs.at(-1)?.step ?? 0, activity.otherRuns.at(-1) ?? 0);
  if (lastRun < lastEdit)
    return { kind: "unproved", note: "Nothing was run after the last edit.", advice: RUN_CHECKS };
  return { kind: "sound", note: null, advice: RUN_CHECKS };
}
