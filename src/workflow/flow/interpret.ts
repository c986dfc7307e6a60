import { aggregate } from "./aggregate.js";
import { assign, attempt, select } from "./assign.js";
import type { Branch, Rival } from "./branch.js";
import { evaluate, isTrue, parseExpression } from "./expression.js";
import type { Step, StepOf } from "./flow-types.js";
import { createGate } from "./gate.js";
import { allAtRest } from "./halt.js";
import { join } from "./join.js";
import { conclude, isAccepted } from "./ladder.js";
import { choosesOne, countsVotes, judgesWork, readsLatest } from "./lookahead.js";
import { listOf, type Result } from "./result.js";
import { review } from "./review.js";
import { verifyStep } from "./verify-step.js";

/** Where a step stands among the others. */
export interface Position {
  path: string;
  previous: Result | undefined;
  next: Step | undefined;
  /** A later step reads its result, or a result that includes it. */
  isRead: boolean;
  /** The step that follows its parent reads the latest finished child. */
  isReadIfLast: boolean;
  /** A later step judges the work. */
  judgedLater: boolean;
}

async function sequential(branch: Branch, steps: readonly Step[], at: Position): Promise<Result> {
  const results: Result[] = [];
  const lastJudge = steps.findLastIndex(judgesWork);
  for (const [index, step] of steps.entries()) {
    const next = steps[index + 1];
    const result = await runStep(branch, step, {
      path: `${at.path}.${index}`,
      previous: results.at(-1) ?? at.previous,
      next,
      isRead: at.isRead,
      isReadIfLast: next ? readsLatest(next, branch.results.length) : at.isReadIfLast,
      judgedLater: at.judgedLater || index < lastJudge,
    });
    results.push(result);
  }
  return listOf(results);
}

/** Children that are rivals need a person only if none of them is verified. */
async function compete(
  forks: Branch[],
  steps: readonly Step[],
  at: (index: number) => Position,
): Promise<Rival[]> {
  const entries = await allAtRest(
    forks.map(async (branch, index) => {
      const step = steps[index] as Step;
      if (step.type !== "assign") return { branch, result: await runStep(branch, step, at(index)) };
      enter(branch, step, at(index).path);
      const assignment = await attempt(branch, step, at(index).judgedLater);
      return isAccepted(assignment)
        ? { branch, result: await conclude(branch, assignment) }
        : { branch, assignment };
    }),
  );
  const rivals = entries.flatMap(({ branch, result }) => (result ? [{ branch, result }] : []));
  const stuck = entries.find((entry) => entry.assignment);
  if (!stuck?.assignment || rivals.some(({ result }) => result.score !== null)) return rivals;
  return [...rivals, { branch: stuck.branch, result: await conclude(stuck.branch, stuck.assignment) }];
}

async function parallel(branch: Branch, step: StepOf<"parallel">, at: Position): Promise<Result> {
  const gate = step.maxParallel ? createGate(step.maxParallel) : undefined;
  const forks = step.steps.map((_, index) =>
    branch.fork(`${at.path}.${index}${choosesOne(at.next) ? "-rival" : ""}`, gate),
  );
  const isRead = at.isRead || at.isReadIfLast || countsVotes(at.next);
  const childAt = (index: number): Position => ({
    ...at,
    path: `${at.path}.${index}`,
    next: undefined,
    isRead,
  });
  if (choosesOne(at.next)) {
    branch.rivals = await compete(forks, step.steps, childAt);
    return listOf(branch.rivals.map((rival) => rival.result));
  }
  try {
    const result = listOf(
      await allAtRest(forks.map((fork, index) => runStep(fork, step.steps[index] as Step, childAt(index)))),
    );
    return { ...result, score: (await join(branch, forks)) ?? result.score };
  } catch (error) {
    const heads = forks.flatMap(({ head, unmerged }) => (unmerged.length > 0 ? unmerged : head));
    branch.unmerged = heads.filter((head) => head !== branch.head);
    throw error;
  }
}

function holds(branch: Branch, check: string): boolean {
  try {
    return isTrue(evaluate(parseExpression(check), branch.resolve));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return branch.fail(`The condition of step ${branch.step} cannot be decided: ${error.message}.`);
  }
}

async function dispatch(branch: Branch, step: Step, at: Position): Promise<Result> {
  const isRead = at.isRead || at.isReadIfLast;
  switch (step.type) {
    case "assign":
      return assign(branch, step, at.judgedLater);
    case "parallel":
      return parallel(branch, step, at);
    case "sequential":
      return sequential(branch, step.steps, at);
    case "select":
      return select(branch, step);
    case "review":
    case "approve":
      return review(branch, step, isRead);
    case "aggregate":
      return aggregate(branch, step, at.previous, isRead);
    case "verify":
      return verifyStep(branch, step);
    case "condition": {
      const [name, chosen] = holds(branch, step.check) ? ["then", step.then] : ["else", step.else];
      return chosen
        ? runStep(branch, chosen, { ...at, path: `${at.path}.${name}` })
        : { value: null, score: null };
    }
  }
}

function enter(branch: Branch, step: Step, path: string): void {
  branch.step = path;
  if (step.limits) branch.within = [...branch.within, { step: path, limits: step.limits }];
}

export async function runStep(branch: Branch, step: Step, at: Position): Promise<Result> {
  const { within } = branch;
  enter(branch, step, at.path);
  const result = await dispatch(branch, step, at);
  branch.within = within;
  // A finished `sequential` leaves its last child as the latest.
  if (step.type !== "sequential" && step.type !== "condition") branch.latest = result;
  return result;
}
