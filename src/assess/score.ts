import { type AssessmentAction, assessmentBand, roundScore, type Thresholds } from "../confidence/index.js";
import type { Transcript } from "../transcript/events.js";
import { judgeClaims } from "./claims.js";
import { adviceFor, byWeight, CEILING, overallOf, remainder } from "./dimensions.js";
import { describeHistory, ENOUGH_HISTORY, type History } from "./history.js";
import { summarisePatch } from "./patch.js";
import { readingOf } from "./reading.js";
import { findSignals } from "./signals/index.js";
import { type Standing, standingOf } from "./standing.js";
import { describeStrain, easeOf, measureStrain, type Strain, type StrainModel } from "./strain.js";
import type { Assessment, CheckedClaim, Dimension, DimensionName, Signal } from "./types.js";

const LISTED_OF_A_KIND = 20;
/** How many similar tasks the transcript itself is worth. */
const TRANSCRIPT_WEIGHT = 3;

/** All that a transcript shows, before any of it is weighed. */
export interface Observations {
  /** Heaviest first. */
  signals: Signal[];
  claims: CheckedClaim[];
  standing: Standing;
  strain: Strain;
  closingStep: number | undefined;
  warnings: string[];
}

export function observe(
  transcript: Transcript,
  { task, diff }: { task?: string; diff?: string } = {},
): Observations {
  const reading = readingOf(transcript, task);
  const given = diff === undefined ? undefined : summarisePatch(diff);
  const patch = given ?? (transcript.diff ? summarisePatch(transcript.diff) : undefined);
  const claims = judgeClaims(reading.messages, reading.closing, reading.activity, given?.files);
  const warnings = [...transcript.warnings];
  if (diff !== undefined && !given) warnings.push("The diff was ignored: it is not a unified diff.");
  if (reading.messages.length === 0)
    warnings.push("The agent says nothing here, so only its actions were assessed.");
  const closingStep = reading.closing?.step;
  const didNothing = reading.messages.length === 0 && !transcript.events.some((event) => "status" in event);
  return {
    signals: byWeight(findSignals(reading), closingStep),
    claims,
    standing: standingOf(reading, claims, transcript.error ?? (didNothing ? "the agent did nothing." : null)),
    strain: measureStrain(transcript, reading, patch),
    closingStep,
    warnings,
  };
}

function checkpointFor(action: AssessmentAction, weakest: Dimension): string | null {
  if (action === "proceed") return null;
  const when = {
    note: "Before this work is merged or built on",
    clarify: "Before the agent goes on",
    halt: "Now",
  }[action];
  const advice = weakest.recommendation || "Review the work";
  return `${when}: ${advice.charAt(0).toLowerCase()}${advice.slice(1)}.`;
}

/** Weighs the observations. Pure. */
export function scoreObservations(
  { signals, claims, standing, strain, closingStep, warnings }: Observations,
  context: { thresholds: Thresholds; history: History; model?: StrainModel },
): Omit<Assessment, "id" | "format" | "verified"> {
  const { thresholds, history, model } = context;
  const of = (name: DimensionName): Signal[] => signals.filter(({ dimension }) => dimension === name);
  const left = (name: DimensionName): number => remainder(of(name), closingStep);
  const hasHistory = history.similar >= ENOUGH_HISTORY;
  const ease = Math.min(CEILING, easeOf(strain, model));
  const likelihood = hasHistory
    ? (TRANSCRIPT_WEIGHT * ease + history.succeeded) / (TRANSCRIPT_WEIGHT + history.similar)
    : ease;
  // An agent's own figure can lower the score, and never raise it.
  const report = signals.find(({ kind, resolved }) => kind === "self-report" && !resolved);
  const stated = report?.value ?? 1;
  const raw = {
    requirements: CEILING * left("requirements"),
    approach: CEILING * left("approach"),
    knowledge: CEILING * left("knowledge"),
    success: Math.min(stated, likelihood * left("success")),
  };
  const stand = (score: number): number => roundScore(standing.floor + standing.span * score);

  const seen = new Map<string, number>();
  const listed = signals.filter(
    ({ kind }) => (seen.set(kind, (seen.get(kind) ?? 0) + 1).get(kind) ?? 0) <= LISTED_OF_A_KIND,
  );
  const dimension = (name: DimensionName): Dimension => {
    const own = listed.filter((signal) => signal.dimension === name);
    return { score: roundScore(raw[name]), signals: own, notes: [], recommendation: adviceFor(own[0]) };
  };
  const success = { ...dimension("success"), score: stand(raw.success) };
  success.notes = [standing.note, describeStrain(strain), describeHistory(history)].filter(
    (note) => typeof note === "string",
  );
  if (stated > raw.success && success.signals[0] === report) success.recommendation = "";
  if (standing.note || (success.score < thresholds.proceed && !success.recommendation))
    success.recommendation = standing.advice;
  const dimensions = {
    requirements: dimension("requirements"),
    approach: dimension("approach"),
    knowledge: dimension("knowledge"),
    success,
  };

  const score = stand(Math.min(stated, overallOf(raw)));
  const band = assessmentBand(score, thresholds);
  const weakest = Object.values(dimensions).reduce((a, b) => (b.score < a.score ? b : a));
  const unlisted = signals.length - listed.length;
  return {
    score,
    ...band,
    dimensions,
    signals: listed.sort((a, b) => a.step - b.step),
    claims,
    checkpoint: checkpointFor(band.action, weakest),
    history: {
      similar: history.similar,
      rate: hasHistory ? roundScore(history.succeeded / history.similar) : null,
    },
    warnings: unlisted > 0 ? [...warnings, `${unlisted} lighter signals are not listed.`] : warnings,
  };
}
