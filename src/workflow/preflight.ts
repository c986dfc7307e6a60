import type { Agent } from "../agents/agent.js";
import { commandObstacle } from "../agents/command.js";
import { createAgent, resolveAgent } from "../agents/drivers.js";
import { agentsOf, type Check } from "../platform/config/check.js";
import type { AgentSpec } from "../platform/config/settings/agents.js";
import { type Flow, flatten, type Role } from "./flow/flow-types.js";
import type { Plan } from "./plan.js";

type Agents = Readonly<Record<string, AgentSpec>>;

function obstacleOf(name: string, agents: Agents, cwd: string): string | undefined {
  const spec = resolveAgent(name, agents);
  return spec ? createAgent(spec).obstacle(cwd) : `"${name}" is not defined. Add it under \`agents\`.`;
}

/** The agent for one instance of a role. Instances take turns among those of its agents that can start. */
export function agentFor(
  role: Role,
  instance: number,
  agents: Agents,
  cwd: string,
): { name: string; agent: Agent } {
  const able = role.agents.length > 1 ? role.agents.filter((name) => !obstacleOf(name, agents, cwd)) : [];
  const name = able[instance % able.length] ?? role.agents[0] ?? "";
  return { name, agent: createAgent(resolveAgent(name, agents) ?? { command: "false" }) };
}

/** The roles that may get a turn, the agents that may review, and the checks that may run. */
function castOf(flow: Flow): { workers: Role[]; reviewers: string[]; checks: Check[] } {
  const steps = flow.steps.flatMap(flatten);
  const names = new Set(
    steps.flatMap((step) =>
      step.type === "assign" ? step.role : step.type === "verify" ? (step.onLow?.to ?? []) : [],
    ),
  );
  for (const name of names) names.add(flow.roles[name]?.reportsTo ?? name);
  const workers = [...names].flatMap((name) => flow.roles[name] ?? []);
  const checks = [
    ...workers.flatMap((role) => role.checks),
    ...steps.flatMap((step) => (step.type === "verify" ? (step.oracle ?? []) : [])),
  ].filter((check) => check.enabled !== false);
  const reviewers = new Set([
    ...checks.flatMap(agentsOf),
    ...steps
      .flatMap((step) =>
        step.type === "review" ? step.reviewer : step.type === "approve" ? step.approver : [],
      )
      .filter((name) => Object.hasOwn(flow.roles, name)),
  ]);
  return { workers, reviewers: [...reviewers], checks };
}

/** Why the run cannot start in `cwd`: one line for each agent or check. Nothing is run. */
export function obstacles({ flow, agents, config }: Plan, cwd: string): string[] {
  const { workers, reviewers, checks } = castOf(flow);
  const lines = new Set<string>();
  for (const role of workers) {
    const reasons = role.agents.map((name) => obstacleOf(name, agents, cwd));
    if (reasons.every(Boolean))
      lines.add(`The agent of the role "${role.name}" cannot start: ${reasons.join(" ")}`);
  }
  for (const name of reviewers) {
    const reason = obstacleOf(name, config.agents, cwd);
    if (reason) lines.add(`The reviewer "${name}" cannot start: ${reason}`);
  }
  for (const check of checks) {
    // Only the program is looked for: a script, or a program named by its path, may be part of the work.
    const program =
      check.type === "command" && !config.scratch.setup && /^[\w.+-]+(?=\s|$)/.exec(check.run)?.[0];
    const reason =
      program && check.type === "command" && commandObstacle(program, cwd, { ...process.env, ...check.env });
    if (reason) lines.add(`A check cannot start: ${reason}`);
  }
  return [...lines];
}
