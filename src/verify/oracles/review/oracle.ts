import type { AgentCheck } from "../../../platform/config/checks/agent.js";
import type { Oracle } from "../oracle.js";
import { consult, totalSpend } from "./consult.js";
import { dossier, reviewPrompt } from "./prompt.js";
import { tally } from "./tally.js";

export const agentOracle: Oracle<AgentCheck> = {
  tier: "agent",
  async run({ role = ["reviewer"], rubric, timeoutMs }, context) {
    const prompt = reviewPrompt(await dossier(context), rubric);
    const opinions = await consult(
      role.map((name) => ({ name, prompt, timeoutMs })),
      context,
    );
    return { ...tally(opinions), spend: totalSpend(opinions) };
  },
};
