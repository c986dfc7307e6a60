import type { Verdict } from "../records/verdict.js";
import type { Transcript } from "../transcript/events.js";
import { checkFileClaims } from "./claims.js";
import { type Difficulty, measureDifficulty } from "./difficulty.js";
import { byWeight } from "./dimensions.js";
import { type Ending, endingOf, endingOfVerdict } from "./ending.js";
import { summarisePatch } from "./patch.js";
import { findSignals } from "./signals/index.js";
import type { CheckedClaim, Signal } from "./types.js";
import type { Work } from "./work.js";

/** All that a transcript shows of one task, before any of it is weighed. */
export interface Observations {
  /** Heaviest first. */
  signals: Signal[];
  claims: CheckedClaim[];
  ending: Ending;
  difficulty: Difficulty;
  closingStep: number | undefined;
  warnings: string[];
}

/** `runClaims` are those of the whole conversation. */
export function observe(
  transcript: Transcript,
  work: Work,
  runClaims: readonly CheckedClaim[],
  { diff, verdict }: { diff?: string; verdict?: Verdict } = {},
): Observations {
  const { events, messages, closing, activity } = work;
  const [from = 0, to = 0] = [events[0]?.step, events.at(-1)?.step];
  const isLast = events.at(-1) === transcript.events.at(-1);
  const given = diff === undefined ? undefined : summarisePatch(diff);
  const patch = given ?? (transcript.diff && isLast ? summarisePatch(transcript.diff) : undefined);
  const claims = [
    ...runClaims.filter(({ step }) => step <= to),
    ...checkFileClaims(closing, activity, given?.files),
  ];
  const warnings = [...transcript.warnings];
  if (diff !== undefined && !given) warnings.push("The diff was ignored: it is not a unified diff.");
  if (messages.length === 0) warnings.push("The agent says nothing here, so only its actions were assessed.");
  const didNothing = messages.length === 0 && !events.some((event) => "status" in event);
  const error = (isLast ? transcript.error : null) ?? (didNothing ? "the agent did nothing." : null);
  const told = endingOf(
    work,
    claims.filter(({ step }) => step >= from),
    error,
  );
  // Checks that pass do not answer a question or finish what was left undone.
  const isOpen = told.kind === "waiting" || !!work.final?.admitsUnfinished;
  const tokens = ((transcript.usage?.outputTokens ?? 0) * events.length) / (transcript.events.length || 1);
  return {
    signals: byWeight(findSignals(work), closing?.step),
    claims,
    ending: verdict && !(isOpen && verdict.action === "accept") ? endingOfVerdict(verdict) : told,
    difficulty: measureDifficulty(work, patch, tokens),
    closingStep: closing?.step,
    warnings,
  };
}
