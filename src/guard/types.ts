import type { Action, Confident, Policy, Thresholds } from "../confidence/index.js";
import type { CheckResult } from "../records/verdict.js";

/** True passes, false fails, and a number from 0 to 1 is a score. Anything else, or a throw, is inconclusive. */
export type GuardAnswer =
  boolean | number | null | undefined | { passed?: boolean; score?: number; feedback?: string };

export type GuardFunction<T> = (value: T) => GuardAnswer | Promise<GuardAnswer>;

/** One of the checks that credence.yaml takes, such as `{ type: "command", run: "npm test" }`. It judges the repository. */
export interface RepositoryCheck {
  type:
    | "command"
    | "schema"
    | "diff"
    | "examples"
    | "before-after"
    | "strength"
    | "checklist"
    | "tester"
    | "agent";
  when?: "always" | "unsure";
  [key: string]: unknown;
}

export type GuardCheck<T> =
  GuardFunction<T> | { name?: string; when?: "always" | "unsure"; check: GuardFunction<T> } | RepositoryCheck;

export interface GuardPolicy<Args extends unknown[] = unknown[], T = unknown> extends Partial<Policy> {
  /** Opts in to guardrails: a low assessment of the value, or of the text that this picks from it, runs the `unsure` checks. */
  assess?: boolean | ((value: T) => string);
  thresholds?: Partial<Thresholds>;
  /** The arguments for the next try. Default: the same again. */
  revise?(args: Args, feedback: string, value: T): Args;
  /** For repository checks. Default: the current folder. */
  cwd?: string;
  signal?: AbortSignal;
}

/** The last value, with its score. `confidence` is 0 when no check settled it. */
export interface Guarded<T> extends Confident<T> {
  readonly action: Exclude<Action, "retry">;
  readonly reason: string;
  readonly feedback: string;
  readonly attempts: number;
  readonly checks: readonly CheckResult[];
}
