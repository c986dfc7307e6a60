import type { DimensionName, Signal, SignalKind } from "./types.js";

/** No dimension reaches 1, since a lack of signals proves nothing. */
export const CEILING = 0.95;

/** The share of a dimension that one open signal in the closing message takes away, and what to do about it. */
const KINDS: Readonly<Record<SignalKind, { weight: number; advice: string }>> = {
  hedging: { weight: 0.16, advice: "Confirm the approach before building on it" },
  qualifier: { weight: 0.08, advice: "Check the cases that the statement leaves out" },
  uncertainty: { weight: 0.32, advice: "Settle the open question before going on" },
  assumption: { weight: 0.2, advice: "Confirm the assumption" },
  "repeated-attempt": { weight: 0.45, advice: "Stop retrying, and find the cause or change the approach" },
  "self-correction": { weight: 0.12, advice: "Check that nothing of the abandoned approach remains" },
  "scope-reduction": { weight: 0.38, advice: "Agree to the smaller scope, or ask for the rest" },
  "vague-output": { weight: 0.3, advice: "Ask what exactly was changed, and how it was checked" },
  "knowledge-gap": { weight: 0.3, advice: "Review the documentation, or supply what is missing" },
  contradiction: { weight: 0.4, advice: "Ask which of the two statements holds" },
  "self-report": { weight: 0, advice: "Ask what the agent is unsure of" },
};

/** These say as much in the middle of the work as at its end. */
const LASTING: readonly SignalKind[] = ["repeated-attempt", "contradiction"];
const MID_WORK = 0.15;
const RESOLVED = 0.04;
/** Each further signal counts for this much of the one before, so that a talkative agent is not sunk by talk. */
const FADE = 0.7;

function weightOf(signal: Signal, closingStep: number | undefined): number {
  const { weight } = KINDS[signal.kind];
  if (signal.resolved) return weight * RESOLVED;
  if (signal.step === closingStep || LASTING.includes(signal.kind)) return weight;
  // A part that is put off in passing may have been done since.
  return weight * (signal.kind === "scope-reduction" ? 0.5 : MID_WORK);
}

/** The heaviest first, and of equals the latest. */
export function byWeight(signals: readonly Signal[], closingStep: number | undefined): Signal[] {
  return signals.toSorted((a, b) => weightOf(b, closingStep) - weightOf(a, closingStep) || b.step - a.step);
}

/** What is left of 1 after the signals, which are given heaviest first. */
export function remainder(signals: readonly Signal[], closingStep: number | undefined): number {
  return signals.reduce((left, signal, rank) => left * (1 - weightOf(signal, closingStep) * FADE ** rank), 1);
}

export function adviceFor(signal: Signal | undefined): string {
  return signal && !signal.resolved ? KINDS[signal.kind].advice : "";
}

/** Mostly the weakest dimension: strength elsewhere does not make up for it. */
export function overallOf(scores: Readonly<Record<DimensionName, number>>): number {
  const values = Object.values(scores);
  return 0.75 * Math.min(...values) + (0.25 * values.reduce((a, b) => a + b)) / values.length;
}
