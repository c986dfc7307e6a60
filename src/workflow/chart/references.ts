import { type Problem, suggest } from "../../platform/config/issues.js";
import { messageOf } from "../../platform/errors.js";
import { ownReferences } from "../flow/lookahead.js";
import { type Reference, referencesIn, stepIndexOf } from "../flow/template.js";
import type { Chart } from "./schema.js";
import { checksOf, type Path, type PlacedStep, stepsOf } from "./walk.js";

const REVIEW_MEMBERS = ["approved", "issues", "score", "confidence", "text"];

/** In a check, `${HOME}` and the like belong to the shell. */
function isOurs(reference: Reference): boolean {
  return reference[0] === "input" || reference[0] === "workspace" || stepIndexOf(reference) !== undefined;
}

function faultOf(
  chart: Chart,
  reference: Reference,
  at: Omit<PlacedStep, "step" | "path">,
): string | undefined {
  const [root = "", member] = reference;
  const { input, steps } = chart.workflow;
  if (root === "workspace") return member === "path" ? undefined : "is unknown. Only workspace.path exists.";
  if (root === "input") {
    if (!input || member === undefined || Object.hasOwn(input, member)) return undefined;
    return `is not under workflow.input.${suggest(member, Object.keys(input))}`;
  }
  const index = stepIndexOf(reference);
  if (index === undefined)
    return "is unknown. Use input.NAME or step_N_result, or write $${ for a literal ${.";
  if (index >= steps.length) return `names no step. They count from 0 to ${steps.length - 1}.`;
  if (index > at.top || (index === at.top && !at.hasEarlier))
    return "has no value yet at this point. Steps count from 0.";
  const isReview = ["review", "approve", "verify"].includes(steps[index]?.type ?? "");
  if (!isReview || member === undefined || REVIEW_MEMBERS.includes(member)) return undefined;
  return `is not part of a review.${suggest(member, REVIEW_MEMBERS)}`;
}

/** The key of the step that holds the reference, so that the error names its line. */
function keyOf({ step }: PlacedStep, reference: Reference): Path {
  if (step.type === "condition") return ["check"];
  const holds = (value: unknown): boolean =>
    referencesIn(value).some((other) => other.join() === reference.join());
  return Object.entries(step)
    .flatMap(([key, value]) => (holds(value) ? [key] : []))
    .slice(0, 1);
}

/** References that lead nowhere, and conditions that cannot be read. */
export function referenceProblems(chart: Chart): Problem[] {
  const problems: Problem[] = [];
  const report = (path: Path, reference: Reference, fault: string): void => {
    problems.push({ path, message: `\${${reference.join(".")}} ${fault}` });
  };
  for (const placed of stepsOf(chart)) {
    try {
      for (const reference of ownReferences(placed.step)) {
        const fault = faultOf(chart, reference, placed);
        if (fault) report([...placed.path, ...keyOf(placed, reference)], reference, fault);
      }
    } catch (error) {
      const message = `cannot be read: ${messageOf(error)}. Write it like \${step_0_result.score} >= 0.8.`;
      problems.push({ path: [...placed.path, "check"], message });
    }
  }
  const end = { top: chart.workflow.steps.length, hasEarlier: false };
  for (const reference of referencesIn(chart.workflow.output)) {
    const fault = faultOf(chart, reference, end);
    if (fault) report(["workflow", "output"], reference, fault);
  }
  for (const { check, path } of checksOf(chart)) {
    for (const reference of referencesIn(check).filter(isOurs)) {
      const isResult = stepIndexOf(reference) !== undefined;
      const fault = isResult
        ? "cannot stand in a check, because checks are fixed before the work begins."
        : faultOf(chart, reference, end);
      if (fault) report(path, reference, fault);
    }
  }
  return problems;
}

/** The inputs that a valid chart reads. */
export function inputsRead(chart: Chart): Set<string> {
  const references = [
    ...stepsOf(chart).flatMap(({ step }) => ownReferences(step)),
    ...referencesIn([chart.workflow.output, checksOf(chart).map(({ check }) => check)]),
  ];
  return new Set(references.flatMap(([root, name]) => (root === "input" && name ? [name] : [])));
}
