import { createAgent, resolveAgent } from "../../agents/drivers.js";
import type { Check } from "../../platform/config/check.js";
import type { Config } from "../../platform/config/config.js";
import { suggest } from "../../platform/config/issues.js";
import { BUILT_IN_DRIVERS } from "../../platform/config/settings/agents.js";
import { CredenceError } from "../../platform/errors.js";
import type { LoadedChart } from "./load.js";

function chooseAgent(
  given: string | undefined,
  role: string,
  config: Config,
  root: string,
): string | undefined {
  if (given === undefined) {
    if (Object.hasOwn(config.agents, role)) return role;
    return role === "engineer"
      ? BUILT_IN_DRIVERS.find((driver) => !createAgent({ driver }).obstacle(root))
      : undefined;
  }
  if (resolveAgent(given, config.agents)) return given;
  const known = [...Object.keys(config.agents), ...BUILT_IN_DRIVERS];
  throw new CredenceError(
    "cannot-start",
    `The agent "${given}" is not defined in credence.yaml.${suggest(given, known)}`,
  );
}

/** An engineer does the task. The project's checks come first, and then a reviewer, whose objections and proofs go back. */
export function builtInChart(
  choice: { agent?: string; reviewer?: string },
  project: { root: string; config: Config; checks: readonly Check[] },
): LoadedChart {
  const { root, config, checks } = project;
  const engineer = chooseAgent(choice.agent, "engineer", config, root);
  if (!engineer) {
    throw new CredenceError(
      "cannot-start",
      `No agent was found. Install one of ${BUILT_IN_DRIVERS.join(", ")}, or define \`engineer\` under \`agents\` in credence.yaml.`,
    );
  }
  const reviewer = chooseAgent(choice.reviewer, "reviewer", config, root) ?? engineer;
  const isReview = (check: Check): boolean =>
    check.type === "agent" && (check.role ?? ["reviewer"]).join() === "reviewer";
  const review: Check = {
    proofs: true,
    ...checks.find(isReview),
    type: "agent",
    role: ["reviewer"],
    when: "always",
  };
  const roles = {
    engineer: { agentType: [engineer], verify: [...checks.filter((check) => !isReview(check)), review] },
    reviewer: { agentType: [reviewer] },
  };
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a reference in the chart's own syntax
  const steps = [{ type: "assign" as const, role: "engineer", task: "${input.task}" }];
  const chart = { name: "engineer-and-reviewer", structure: { roles }, workflow: { steps } };
  return { chart, folder: root, warnings: [], undefinedAgents: [] };
}
