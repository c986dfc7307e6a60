import { type AgentSpec, BUILT_IN_DRIVERS } from "../platform/config/settings/agents.js";
import type { Agent } from "./agent.js";
import { claude } from "./claude.js";
import { type CliDriver, cliAgent } from "./cli-agent.js";
import { codex } from "./codex.js";
import { commandAgent, commandObstacle } from "./command.js";
import { gemini } from "./gemini.js";
import { modelAgent } from "./model.js";
import { opencode } from "./opencode.js";

const DRIVERS: Readonly<Record<(typeof BUILT_IN_DRIVERS)[number], CliDriver>> = {
  claude,
  codex,
  gemini,
  opencode,
};

/** What a name stands for: an entry of `agents`, or else a built-in driver. Undefined if neither. */
export function resolveAgent(
  name: string,
  agents: Readonly<Record<string, AgentSpec>>,
): AgentSpec | undefined {
  if (Object.hasOwn(agents, name)) return agents[name];
  const driver = BUILT_IN_DRIVERS.find((known) => known === name);
  return driver && { driver };
}

export function createAgent(spec: AgentSpec): Agent {
  const { driver, command, acp, model } = spec;
  if (driver) return cliAgent(DRIVERS[driver], spec);
  if (command) return commandAgent(command, spec);
  if (typeof model === "object") return modelAgent(model, spec);
  if (!acp) throw new TypeError("An agent needs a driver, a command, acp or a model.");
  return {
    obstacle: (cwd) => commandObstacle(acp, cwd, { ...process.env, ...spec.env }),
    run: async (request) => (await import("./acp-turn.js")).runAcpTurn(acp, spec, request),
  };
}
