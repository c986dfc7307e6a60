import { type Policy, resolvePolicy } from "../../confidence/index.js";
import type { Check } from "../../platform/config/check.js";
import type { Flow, Role, Step } from "../flow/flow-types.js";
import { type CheckContext, resolveChecks } from "./checks.js";
import type { Chart, ChartRole, ChartStep } from "./schema.js";

const DEFAULT_MAX_PARALLEL = 4;

export interface FlowContext extends Pick<Flow, "run" | "base" | "inputs">, Pick<CheckContext, "anchor"> {
  /** The project's own, for whatever has none in the chart. */
  checks: Check[];
  policy: Policy;
}

function briefOf({ name, description, threadConfig, capabilities = [], expertise = [] }: ChartRole): string {
  const skills = [...new Set([...expertise, ...capabilities])].join(", ");
  const lines = [
    name && `Your role: ${name}.`,
    description,
    skills && `Your strengths: ${skills}.`,
    threadConfig?.objective,
  ];
  return lines.flatMap((line) => line?.trim() || []).join("\n");
}

function toRole(name: string, role: ChartRole, context: FlowContext): Role {
  const { checks, scoring } = resolveChecks(role.verify, { ...context, supervisor: role.reportsTo });
  return {
    name,
    brief: briefOf(role),
    agents: role.agentType,
    reportsTo: role.reportsTo ?? null,
    instances: role.singleton ? 1 : Math.max(1, role.minInstances ?? 1),
    checks: checks.length > 0 ? checks : context.checks,
    ownChecks: role.verify !== undefined,
    policy: { ...resolvePolicy(role.confidence, context.policy), require: role.require },
    ownPolicy: role.confidence !== undefined,
    scoring: { combine: role.combine, ...scoring },
  };
}

function toStep(step: ChartStep, context: FlowContext): Step {
  if ("steps" in step) return { ...step, steps: step.steps.map((child) => toStep(child, context)) };
  if (step.type === "condition") {
    // biome-ignore lint/suspicious/noThenProperty: the chart format names it, and it is never a function
    return { ...step, then: toStep(step.then, context), else: step.else && toStep(step.else, context) };
  }
  if (step.type !== "verify") return step;
  const { checks, scoring } = resolveChecks(step.oracle, context);
  return {
    ...step,
    oracle: checks.length > 0 ? checks : undefined,
    combine: step.combine ?? scoring.combine,
  };
}

/** A valid chart with every default filled in. */
export function toFlow({ structure, workflow }: Chart, context: FlowContext): Flow {
  const { run, base, inputs, checks, policy } = context;
  const roles = Object.entries(structure.roles).map(([name, role]) => [name, toRole(name, role, context)]);
  return {
    run,
    base,
    inputs,
    checks,
    policy,
    roles: Object.fromEntries(roles),
    steps: workflow.steps.map((step) => toStep(step, context)),
    output: workflow.output,
    maxParallel: workflow.maxParallel ?? DEFAULT_MAX_PARALLEL,
  };
}
