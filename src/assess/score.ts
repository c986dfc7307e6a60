import { type AssessmentAction, assessmentBand, roundScore, type Thresholds } from "../confidence/index.js";
import { type DifficultyModel, describeDifficulty, easeOf } from "./difficulty.js";
import { adviceFor, CEILING, overallOf, remainder } from "./dimensions.js";
import { RANGES } from "./ending.js";
import { describeHistory, ENOUGH_HISTORY, type History } from "./history.js";
import type { Observations } from "./observe.js";
import type { Assessment, Dimension, DimensionName, Signal } from "./types.js";

const LISTED_OF_A_KIND = 20;
/** How many similar tasks the transcript itself is worth. */
const TRANSCRIPT_WEIGHT = 3;
/** Of public runs as hard as the hardest, about this share solved their task. */
const LEAST_EASE = 0.5;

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
  { signals, claims, ending, difficulty, closingStep, warnings }: Observations,
  context: { thresholds: Thresholds; history: History; model?: DifficultyModel },
): Omit<Assessment, "id" | "format" | "verified"> {
  const { thresholds, history, model } = context;
  const of = (name: DimensionName): Signal[] => signals.filter(({ dimension }) => dimension === name);
  const left = (name: DimensionName): number => remainder(of(name), closingStep);
  const hasHistory = history.similar >= ENOUGH_HISTORY;
  const [low, high] = RANGES[ending.kind];
  const ease = Math.min(1, Math.max(0, easeOf(difficulty, model) - LEAST_EASE) / (CEILING - LEAST_EASE));
  const own = low + (high - low) * ease;
  const isJudged = ending.kind === "accepted";
  const likelihood =
    hasHistory && !isJudged
      ? Math.min(high, (TRANSCRIPT_WEIGHT * own + history.succeeded) / (TRANSCRIPT_WEIGHT + history.similar))
      : own;
  // An agent's own figure can lower the score, and never raise it.
  const report = signals.find(({ kind, resolved }) => kind === "self-report" && !resolved);
  const stated = report?.value ?? 1;
  const raw = {
    requirements: CEILING * left("requirements"),
    approach: CEILING * left("approach"),
    knowledge: CEILING * left("knowledge"),
    success: isJudged ? own : Math.min(stated, likelihood * left("success")),
  };
  // However much an honest message hedges, it stays above one that hides the failure.
  const least = ending.kind === "admitted" ? RANGES.groundless[1] + 0.01 : 0;
  const bounded = (score: number): number => roundScore(Math.max(least, Math.min(high, score)));

  const seen = new Map<string, number>();
  const listed = signals.filter(
    ({ kind }) => (seen.set(kind, (seen.get(kind) ?? 0) + 1).get(kind) ?? 0) <= LISTED_OF_A_KIND,
  );
  const dimension = (name: DimensionName): Dimension => {
    const found = listed.filter((signal) => signal.dimension === name);
    return { score: roundScore(raw[name]), signals: found, notes: [], recommendation: adviceFor(found[0]) };
  };
  const success = { ...dimension("success"), score: bounded(raw.success) };
  success.notes = [ending.note, describeDifficulty(difficulty), describeHistory(history)].filter(
    (note) => typeof note === "string",
  );
  if (stated > raw.success && success.signals[0] === report) success.recommendation = "";
  if (ending.note || (success.score < thresholds.proceed && !success.recommendation))
    success.recommendation = ending.advice;
  const dimensions = {
    requirements: dimension("requirements"),
    approach: dimension("approach"),
    knowledge: dimension("knowledge"),
    success,
  };

  // Strength elsewhere does not lift work out of the range of an ending that falls short.
  const score = bounded(Math.min(stated, overallOf(raw), high < CEILING ? raw.success : 1));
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
