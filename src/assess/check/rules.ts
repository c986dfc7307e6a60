import { assessmentBand, roundScore, type Thresholds } from "../../confidence/index.js";
import type { TaskCheck } from "../types.js";
import { missingCriteria } from "./criteria.js";
import { designQuestions, missingDetail, undecided } from "./open-choices.js";
import { missingFiles, undefinedReferences } from "./references.js";
import { riskyOperations } from "./risks.js";
import type { Finding, Rule, Task } from "./task.js";
import { conflicts, isReply, tentative, vagueWording } from "./wording.js";

const RULES: readonly Rule[] = [
  riskyOperations,
  conflicts,
  missingFiles,
  vagueWording,
  undefinedReferences,
  designQuestions,
  undecided,
  missingDetail,
  tentative,
  missingCriteria,
];

const CEILING = 0.96;
/** Each further concern counts for this much of the one before. */
const FADE = 0.6;

export function findConcerns(task: Task): Finding[] {
  if (isReply(task)) return [];
  const found = RULES.flatMap((rule) => rule(task));
  // Of a short task, the particular questions say more than a general one about criteria.
  return task.isBrief && found.length > 3 ? found.filter(({ kind }) => kind !== "missing-criteria") : found;
}

/** The square makes small concerns cost little, and a grave one decide the matter. */
export function summarise(findings: readonly Finding[], thresholds: Thresholds): Omit<TaskCheck, "warnings"> {
  const sorted = findings.toSorted((a, b) => a.score - b.score);
  const score = roundScore(
    sorted.reduce((left, finding, rank) => left * (1 - (1 - finding.score) ** 2 * FADE ** rank), CEILING),
  );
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
  const concerns = sorted.map(({ kind, text, score, question }) => ({
    kind,
    text,
    score: roundScore(score),
    question,
  }));
  return { score, ...band, concerns, recommendation };
}
