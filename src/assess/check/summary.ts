import { assessmentBand, roundScore, type Thresholds } from "../../confidence/index.js";
import type { TaskCheck } from "../types.js";
import type { Finding } from "./request.js";

/** Each further concern counts for this much of the one before. */
const FADE = 0.6;

/** What is left of the wording's clarity after other concerns. The square makes small ones cost little. */
export function scoreAfter(clarity: number, findings: readonly Finding[]): number {
  const scores = findings.map(({ score }) => score).sort((a, b) => a - b);
  return roundScore(
    scores.reduce((left, score, rank) => left * (1 - (1 - score) ** 2 * FADE ** rank), clarity),
  );
}

export function summarise(
  score: number,
  findings: readonly Finding[],
  thresholds: Thresholds,
): Omit<TaskCheck, "warnings"> {
  const sorted = findings.toSorted((a, b) => a.score - b.score);
  const band = assessmentBand(score, thresholds);
  const topics = [...new Set(sorted.map(({ topic }) => topic))].slice(0, 2).join(" and ");
  const recommendation = {
    proceed: "Proceed.",
    note: topics
      ? `Clarify ${topics} before proceeding, or state what is assumed.`
      : "Proceed, and state what is assumed.",
    clarify: `Clarify ${topics || "the task"} before proceeding.`,
    halt: `Do not start. Ask about ${topics || "the task"} first.`,
  }[band.action];
  const concerns = sorted.map(({ topic, ...concern }) => ({ ...concern, score: roundScore(concern.score) }));
  return { score, ...band, concerns, recommendation };
}
