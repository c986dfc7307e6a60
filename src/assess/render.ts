import type { AssessmentAction, AssessmentLevel, Thresholds } from "../confidence/index.js";
import type { Assessment, Dimension, DimensionName, PlanCheck, Signal, TaskCheck } from "./types.js";

/** Colours text by what it means. The default leaves it plain. */
export type Paint = (tone: "green" | "yellow" | "red" | "dim", text: string) => string;

const plain: Paint = (_tone, text) => text;

const LEVELS: Record<AssessmentLevel, string> = {
  high: "High",
  moderate: "Moderate",
  low: "Low",
  "very-low": "Very Low",
};
const TONES = { proceed: "green", note: "green", clarify: "yellow", halt: "red" } as const;
const CLAIM_TONES = {
  verified: "green",
  stale: "yellow",
  unverified: "yellow",
  contradicted: "red",
} as const;
const ACTIONS: Record<AssessmentAction, string> = {
  proceed: "Proceed.",
  note: "Proceed with uncertainty noted.",
  clarify: "Request clarification before proceeding.",
  halt: "Halt and escalate to the user.",
};
const DIMENSIONS: Record<DimensionName, string> = {
  requirements: "Requirements Understanding",
  approach: "Technical Approach",
  knowledge: "Domain Knowledge",
  success: "Success Likelihood",
};
const SIGNALS_SHOWN = 3;
const CLAIMS_SHOWN = 8;
const FACTS_SHOWN = 8;
const TASKS_SHOWN = 10;

export function oneLine(text: string, width = 160): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > width ? `${line.slice(0, width - 1)}…` : line;
}

function headline(
  { score, level, action }: Pick<TaskCheck, "score" | "level" | "action">,
  paint: Paint,
): string {
  return paint(TONES[action], `${score.toFixed(2)} (${LEVELS[level]})`);
}

function signalLine({ kind, quote, step, resolved, detail }: Signal): string {
  const about = [kind, `step ${step}`, detail && oneLine(detail), resolved && "later resolved"].filter(
    Boolean,
  );
  return `Signal: "${oneLine(quote)}" (${about.join(", ")})`;
}

function branch(
  name: DimensionName,
  { score, signals, notes, recommendation }: Dimension,
  thresholds: Thresholds,
  paint: Paint,
): string {
  const mark =
    score >= thresholds.proceed
      ? paint("green", "✓")
      : score >= thresholds.clarify
        ? paint("yellow", "⚠")
        : paint("red", "✗");
  const more = signals.length - SIGNALS_SHOWN;
  const leaves = [
    ...signals.slice(0, SIGNALS_SHOWN).map(signalLine),
    ...(more > 0 ? [`${more} more in --json`] : []),
    ...notes.map((note) => oneLine(note, 320)),
    ...(recommendation ? [`Recommendation: ${recommendation}`] : []),
  ];
  const [fork, trunk] = name === "success" ? ["└─", " "] : ["├─", "│"];
  const lines = (leaves.length > 0 ? leaves : ["No doubt detected"]).map((leaf) => `${trunk}  └─ ${leaf}`);
  return [`${fork} ${DIMENSIONS[name]}: ${score.toFixed(2)} ${mark}`, ...lines].join("\n");
}

function paragraphs(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

function warningLines(warnings: readonly string[], paint: Paint): string {
  return warnings.map((warning) => paint("dim", `Warning: ${warning}`)).join("\n");
}

export function renderAssessment(
  assessment: Assessment,
  thresholds: Thresholds,
  paint: Paint = plain,
): string {
  const { id, dimensions, claims, action, checkpoint, verified, warnings, earlier = [] } = assessment;
  const taskLines = earlier
    .slice(-TASKS_SHOWN)
    .map(
      ({ turn, score, action, prompt }) =>
        `- turn ${turn}: ${paint(TONES[action], `${score.toFixed(2)} ${action}`)}, "${oneLine(prompt, 70)}"`,
    );
  const names = Object.keys(DIMENSIONS) as DimensionName[];
  const claimLines = claims.slice(-CLAIMS_SHOWN).map(({ status, text, path, step, reason }) => {
    const claim = path ? `changed ${path}` : `"${oneLine(text, 100)}"`;
    return `- ${paint(CLAIM_TONES[status], status)}: ${claim} (step ${step}). ${oneLine(reason, 240)}`;
  });
  const heading =
    claims.length > CLAIMS_SHOWN ? `The last ${CLAIMS_SHOWN} of ${claims.length} claims` : "Claims";
  return paragraphs(
    `Confidence Assessment: ${id}`,
    `Overall Score: ${headline(assessment, paint)}`,
    `Breakdown:\n${names.map((name) => branch(name, dimensions[name], thresholds, paint)).join("\n│\n")}`,
    claims.length > 0 && `${heading}, by the transcript's own evidence:\n${claimLines.join("\n")}`,
    earlier.length > 0 &&
      `This is the last task. Earlier ones (open one with --turn N):\n${taskLines.join("\n")}`,
    `Action: ${ACTIONS[action]}${checkpoint ? `\nCheckpoint: ${checkpoint}` : ""}`,
    !verified &&
      paint("dim", "Not verified. A transcript shows where to look; `credence verify` judges the work."),
    warningLines(warnings, paint),
  );
}

export function renderCheck(check: TaskCheck, paint: Paint = plain): string {
  const concerns = check.concerns.map(
    ({ text, score, question }) =>
      `- ${oneLine(text)} (${score.toFixed(2)})\n  ${paint("dim", oneLine(question, 240))}`,
  );
  return paragraphs(
    `Confidence: ${headline(check, paint)}`,
    concerns.length > 0 ? `Concerns:\n${concerns.join("\n")}` : "Concerns: none",
    !!check.facts?.length &&
      `Looked up:\n${check.facts
        .slice(0, FACTS_SHOWN)
        .map((fact) => `- ${oneLine(fact)}`)
        .join("\n")}`,
    `Recommendation: ${check.recommendation}`,
    warningLines(check.warnings, paint),
  );
}

export function renderPlan(plan: PlanCheck, paint: Paint = plain): string {
  const steps = plan.steps.flatMap((step) => [
    ...(step.checkpoint ? [paint("yellow", `   Checkpoint: ${oneLine(step.checkpoint, 320)}`)] : []),
    `${step.step}. ${oneLine(step.text, 100)}: ${step.done ? "done" : headline(step, paint)}`,
    ...(step.done ? [] : step.concerns).map(({ text, score }) =>
      paint("dim", `   - ${oneLine(text)} (${score.toFixed(2)})`),
    ),
  ]);
  return paragraphs(
    `Plan confidence: ${headline(plan, paint)}`,
    steps.join("\n"),
    `Recommendation: ${plan.recommendation}`,
    warningLines(plan.warnings, paint),
  );
}

/** `command` is how the reader runs Credence, such as `/confidence` inside an agent. */
export function renderThresholds({ proceed, note, clarify }: Thresholds, command = "credence"): string {
  const shown = (value: number): string => value.toFixed(Math.max(2, String(value).length - 2));
  const range = (from: number, below: number): string =>
    from < below ? `${shown(from)} - ${(Math.ceil(below * 100 - 1 - 1e-9) / 100).toFixed(2)}` : "never";
  return [
    "Current Thresholds:",
    `- Proceed: >= ${shown(proceed)}`,
    `- Note uncertainty: ${range(note, proceed)}`,
    `- Request clarification: ${range(clarify, note)}`,
    `- Halt and escalate: < ${shown(clarify)}`,
    "",
    `Adjust: ${command} set-threshold [level] [value]`,
  ].join("\n");
}
