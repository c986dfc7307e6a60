import { CredenceError } from "../../platform/errors.js";
import { pause } from "../../platform/pause.js";
import { traced } from "../../platform/tracing.js";
import type { PlanCheck, PlanStep } from "../types.js";
import { type Checker, type CheckOptions, checkWith, openChecker } from "./check-task.js";
import { type Plan, readPlan } from "./plan-steps.js";
import { summarise } from "./summary.js";

const MAX_STEPS = 500;
/** Each question to a model costs seconds, so it is asked only about the first few steps in doubt. */
const MAX_MODEL_STEPS = 5;
const ALL_DONE = 0.95;
const MAX_CONTEXT = 20_000;

async function checkSteps({ preamble, steps }: Plan, checker: Checker, given: string): Promise<PlanCheck> {
  const checked: PlanStep[] = [];
  const warnings = new Set<string>();
  let asked = 0;
  let context = `${given}\n${preamble}`;
  for (const [index, { text, done }] of steps.entries()) {
    const plain = await checkWith({ ...checker, model: null }, text, context);
    const asks =
      checker.model && !done && plain.concerns.length > 0 && warnings.size === 0 && asked++ < MAX_MODEL_STEPS;
    const { warnings: own, ...check } = asks ? await checkWith(checker, text, context) : plain;
    const questions = check.concerns.slice(0, 2).map(({ question }) => question);
    const checkpoint =
      done || check.action === "proceed" ? null : questions.join(" ") || check.recommendation;
    checked.push({ step: index + 1, text, done, ...check, checkpoint });
    await pause(checker.signal);
    for (const warning of own) warnings.add(warning);
    // What a step makes or decides is there for the steps after it.
    context = `${context}\n${text}`.slice(-MAX_CONTEXT);
  }
  const open = checked.filter(({ done }) => !done).sort((a, b) => a.score - b.score);
  const { score, level, action } = open[0] ?? summarise(ALL_DONE, [], checker.thresholds);
  const checkpoints = checked.flatMap(({ step, checkpoint }) => (checkpoint ? step : []));
  const concerns = open.flatMap(({ step, concerns }) =>
    concerns.map((concern) => ({ ...concern, text: `Step ${step}: ${concern.text}` })),
  );
  const recommendation =
    checkpoints.length > 0
      ? `Stop at the checkpoint before step ${checkpoints.join(", and before step ")}.`
      : "Proceed.";
  return {
    score,
    level,
    action,
    concerns: concerns.sort((a, b) => a.score - b.score),
    recommendation,
    steps: checked,
    checkpoints,
    warnings: [...warnings],
  };
}

/** `plan` is Markdown, JSON (a list, or a host's to-do list), or the steps themselves. */
export async function checkPlan(
  plan: string | readonly string[],
  options: CheckOptions = {},
): Promise<PlanCheck> {
  const { preamble, steps: all } = await readPlan(plan);
  const steps = all.filter(({ text }) => text.trim() !== "");
  if (steps.length === 0)
    throw new CredenceError("empty-input", "The plan has no steps. Give a list, with one step in each item.");
  if (steps.length > MAX_STEPS)
    throw new CredenceError(
      "bad-input",
      `The plan has ${steps.length} steps, and the limit is ${MAX_STEPS}. Check it in parts.`,
    );
  const checker = await openChecker(options);
  const result = ({ score, action, recommendation }: PlanCheck) => ({
    score,
    label: action,
    explanation: recommendation,
  });
  return traced({ kind: "assessment", name: "check-plan", result }, () =>
    checkSteps({ preamble, steps }, checker, options.context ?? ""),
  );
}
