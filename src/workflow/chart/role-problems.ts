import { resolveAgent } from "../../agents/drivers.js";
import { resolvePolicy } from "../../confidence/index.js";
import { asksAgent } from "../../platform/config/check.js";
import { type Problem, suggest } from "../../platform/config/issues.js";
import { type AgentSpec, BUILT_IN_DRIVERS } from "../../platform/config/settings/agents.js";
import { messageOf } from "../../platform/errors.js";
import { HUMAN } from "../flow/flow-types.js";
import { reviewersOf } from "./checks.js";
import type { Chart } from "./schema.js";
import { checksOf, type Path, stepsOf } from "./walk.js";

/** The chain from `name` back to itself, if there is one. */
function cycleFrom(roles: Chart["structure"]["roles"], name: string): string[] | undefined {
  const chain = new Set([name]);
  for (let next = roles[name]?.reportsTo; next; next = roles[next]?.reportsTo) {
    if (next === name) return [...chain, name];
    if (chain.has(next)) return undefined;
    chain.add(next);
  }
  return undefined;
}

/** Unknown roles, `reportsTo` cycles and thresholds that are out of order. */
export function roleProblems(chart: Chart, agents: Readonly<Record<string, AgentSpec>>): Problem[] {
  const { roles } = chart.structure;
  const problems: Problem[] = [];
  const expectRole = (name: string | null | undefined, path: Path): void => {
    if (!name || Object.hasOwn(roles, name)) return;
    problems.push({ path, message: `unknown role "${name}".${suggest(name, Object.keys(roles))}` });
  };
  const inCycle = new Set<string>();
  for (const [name, role] of Object.entries(roles)) {
    const path = ["structure", "roles", name];
    expectRole(role.reportsTo, [...path, "reportsTo"]);
    const cycle = inCycle.has(name) ? undefined : cycleFrom(roles, name);
    if (cycle) {
      for (const member of cycle) inCycle.add(member);
      const message = `forms a cycle: ${cycle.join(" -> ")}. Remove it from the most senior role, who then reports to a person.`;
      problems.push({ path: [...path, "reportsTo"], message });
    }
    try {
      resolvePolicy(role.confidence);
    } catch (error) {
      problems.push({ path: [...path, "confidence"], message: messageOf(error) });
    }
  }
  for (const { step, path } of stepsOf(chart)) {
    if ("role" in step) expectRole(step.role, [...path, "role"]);
    if (step.type === "review" && step.reviewer !== HUMAN) expectRole(step.reviewer, [...path, "reviewer"]);
    if (step.type === "approve" && step.approver !== HUMAN) expectRole(step.approver, [...path, "approver"]);
    if (step.type === "verify") expectRole(step.onLow?.to, [...path, "onLow", "to"]);
  }
  for (const { check, path, supervisor } of checksOf(chart)) {
    if (!asksAgent(check)) continue;
    const named = reviewersOf(check);
    if (named.length === 0 && !supervisor) {
      problems.push({ path, message: "needs a reviewer: give it a role, or give this role a reportsTo." });
    }
    for (const name of named) if (!resolveAgent(name, agents)) expectRole(name, [...path, "role"]);
  }
  return problems;
}

/** Each `agentType` that is neither built in nor defined. */
export function undefinedAgents(chart: Chart, agents: Readonly<Record<string, AgentSpec>>): Problem[] {
  const known = [...Object.keys(agents), ...BUILT_IN_DRIVERS];
  return Object.entries(chart.structure.roles).flatMap(([role, { agentType }]) =>
    agentType
      .filter((name) => !resolveAgent(name, agents))
      .map((name) => ({
        path: ["structure", "roles", role, "agentType"],
        message: `the agent "${name}" is not defined. Add it under \`agents\`, here or in credence.yaml.${suggest(name, known)}`,
      })),
  );
}
