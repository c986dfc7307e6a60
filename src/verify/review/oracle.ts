import type { AgentCheck } from "../../platform/config/checks/agent.js";
import type { Oracle } from "../oracle.js";

export const agentOracle: Oracle<AgentCheck> = {
  tier: "agent",
  run: async () => ({ status: "skipped", detail: "not built yet", findings: [], settles: false }),
};
