import { parseExpression, referencesOf } from "./expression.js";
import { childrenOf, flatten, type Step } from "./flow-types.js";
import { type Reference, referencesIn, stepIndexOf } from "./template.js";

/** The references of the step itself, without those of its children. */
export function ownReferences<C>(step: Step<C>): Reference[] {
  if (step.type === "condition") return referencesOf(parseExpression(step.check));
  if (step.type === "assign") return referencesIn([step.task, step.input]);
  if (step.type === "verify") return referencesIn(step.subject);
  return step.type === "review" || step.type === "approve" ? referencesIn([step.subject, step.rubric]) : [];
}

/** Whether a step inside top-level step `top` reads `step_<top>_result` before replacing it with its own. */
export function readsLatest(step: Step, top: number): boolean {
  if (ownReferences(step).some((reference) => stepIndexOf(reference) === top)) return true;
  const children = childrenOf(step);
  return (step.type === "sequential" ? children.slice(0, 1) : children).some((child) =>
    readsLatest(child, top),
  );
}

/** The top-level steps whose result a later top-level step reads. */
export function stepsReadLater(steps: readonly Step[]): Set<number> {
  const read = steps.flatMap((step, index) =>
    flatten(step)
      .flatMap(ownReferences)
      .flatMap((reference) => stepIndexOf(reference) ?? [])
      .filter((other) => other < index),
  );
  return new Set(read);
}

/** Whether the step always judges all the work so far. */
export function judgesWork(step: Step): boolean {
  if (step.type === "sequential") return step.steps.some(judgesWork);
  if (step.type === "parallel") return step.steps.every(judgesWork);
  return step.type === "review" || step.type === "approve" || step.type === "verify";
}

/** Whether the step chooses one of the results before it, which are then rivals and not parts. */
export function choosesOne(step: Step | undefined): boolean {
  return step?.type === "aggregate" && step.method !== "merge";
}

export function countsVotes(step: Step | undefined): boolean {
  return step?.type === "aggregate" && (step.method === "consensus" || step.method === "majority");
}
