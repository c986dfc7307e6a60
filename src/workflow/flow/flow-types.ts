import type { Policy } from "../../confidence/index.js";
import type { Limits } from "../../platform/budget.js";
import type { Check } from "../../platform/config/check.js";

export interface RolePolicy extends Policy {
  /** The least that its work must show. */
  require?: "fix" | "exercised";
}

export interface HistoryOptions {
  halfLifeDays: number;
  minRuns: number;
  saturationRuns: number;
  maxRuns: number;
}

/** How the scores of passing checks become one. A failed check scores 0 whatever this says. */
export interface Scoring {
  combine?: "min" | "product" | "weighted";
  history?: HistoryOptions;
}

export interface Role {
  name: string;
  /** What the agent is told about its role. */
  brief: string;
  /** Names of agents. Instances take turns among those that can start. */
  agents: string[];
  reportsTo: string | null;
  instances: number;
  /** Its own checks, or else the project's. */
  checks: Check[];
  ownChecks: boolean;
  policy: RolePolicy;
  ownPolicy: boolean;
  scoring: Scoring;
}

export interface OnLow {
  threshold?: number;
  action?: "escalate" | "retry" | "surface" | "fail";
  to?: string;
}

/** `C` is how checks are written: as the chart has them, or resolved. */
export type Step<C = Check[]> = { limits?: Limits } & (
  | { type: "assign"; role: string; task: string; input?: unknown }
  | { type: "parallel"; steps: Step<C>[]; maxParallel?: number }
  | { type: "sequential"; steps: Step<C>[] }
  | { type: "select"; role: string; criteria?: "availability" | "round_robin" | "expertise" }
  | { type: "review"; reviewer: string; subject?: unknown; rubric?: string }
  | { type: "approve"; approver: string; subject?: unknown; rubric?: string }
  | { type: "aggregate"; method: "consensus" | "majority" | "merge" | "best" }
  | { type: "condition"; check: string; then: Step<C>; else?: Step<C> }
  | { type: "verify"; oracle?: C; combine?: Scoring["combine"]; subject?: unknown; onLow?: OnLow }
);

export type StepOf<Type extends Step["type"]> = Extract<Step, { type: Type }>;

/** The reviewer or approver that is a person, unless the chart has a role of that name. */
export const HUMAN = "human";

/** All that the workflow knows of a run. It is fixed before any work begins. */
export interface Flow {
  run: string;
  /** The commit to start from. */
  base: string;
  inputs: Record<string, unknown>;
  roles: Record<string, Role>;
  steps: Step[];
  output?: unknown;
  maxParallel: number;
  /** The project's own, for a `verify` step. */
  checks: Check[];
  policy: Policy;
}

export function childrenOf<C>(step: Step<C>): Step<C>[] {
  if (step.type === "condition") return step.else ? [step.then, step.else] : [step.then];
  return "steps" in step ? step.steps : [];
}

/** The step and all below it. */
export function flatten<C>(step: Step<C>): Step<C>[] {
  return [step, ...childrenOf(step).flatMap(flatten)];
}
