import type { Assessment, PlanCheck, TaskCheck } from "../assess/types.js";
import { parseDuration } from "../platform/duration.js";
import type { Handoff } from "../records/handoff.js";
import { type CallOptions, withSurroundings } from "./surroundings.js";
import type { Verdict } from "./verdict.js";

export interface VerifyOptions extends CallOptions {
  /** Default `HEAD`. */
  base?: string;
  task?: string;
  /** The agent's last words, whose claims are held against the checks. */
  message?: string;
  /** The path of the agent's transcript, for the same purpose. */
  transcript?: string;
  /** From 1. Past the policy's retries, failing work is escalated. */
  attempt?: number;
  fresh?: boolean;
  /** The most that the verdict may take, such as `90s`. With one, only the tests that reach the change run. Default: no limit. */
  budget?: string;
  /** Runs every test, even with a budget. */
  all?: boolean;
  /** Also runs the code in `task`, compares the changed functions before and after, and probes the tests. */
  deep?: boolean;
  /** Findings to excuse, each as `KIND` or `KIND:PATH`. */
  allow?: readonly string[];
}

/** As `credence verify`, but it opens no inbox item: an escalation is yours to handle. */
export async function verify(options: VerifyOptions = {}): Promise<Verdict> {
  const { base, task, message, transcript, attempt, fresh, allow, budget, all, deep } = options;
  const budgetMs = budget === undefined ? undefined : parseDuration(budget);
  const { verify: judge } = await import("../verify/verify.js");
  return withSurroundings(options, (around) =>
    judge({
      ...around,
      base,
      task,
      message,
      transcript,
      attempt,
      fresh,
      allow,
      budgetMs,
      all,
      deep,
      source: "library",
    }),
  );
}

/** Give a transcript's `file`, or prose as `text`. `diff` is the text of a unified diff. */
export type AssessInput = ({ file: string } | { text: string }) & {
  diff?: string;
  task?: string;
  turn?: number;
};

/** As `credence assess`. */
export async function assess(input: AssessInput, options: CallOptions = {}): Promise<Assessment> {
  const { assess: score } = await import("../assess/assess.js");
  const findChecks = (await import("../hosts/project-checks.js")).checkFinder();
  return withSurroundings(options, (around) => score(input, { ...around, findChecks, source: "library" }));
}

/** As `credence check`. */
export async function checkTask(task: string, options: CallOptions = {}): Promise<TaskCheck> {
  const { checkTask: check } = await import("../assess/check/check-task.js");
  return withSurroundings(options, (around) => check(task, around));
}

/** As `credence check --plan`. Give the plan's text, or its steps. */
export async function checkPlan(
  plan: string | readonly string[],
  options: CallOptions = {},
): Promise<PlanCheck> {
  const { checkPlan: check } = await import("../assess/check/check-plan.js");
  return withSurroundings(options, (around) => check(plan, around));
}

export interface HandoffOptions extends CallOptions {
  /** A run or conversation. Default: the latest work in the repository. */
  run?: string;
  task?: string;
  transcript?: string;
}

/** As `credence handoff --json`. */
export async function handoff(options: HandoffOptions = {}): Promise<Handoff> {
  const { run, task, transcript } = options;
  const { handoff: compose } = await import("../hosts/handoff.js");
  return withSurroundings(options, ({ db, cwd }) => compose({ db, cwd, run, task, transcript }));
}
