import type { AgentCheck } from "../../../platform/config/checks/agent.js";
import type { Oracle, OracleContext, OracleResult } from "../oracle.js";
import { testWork } from "../tester/test-work.js";
import { consult, opinionIn, totalSpend } from "./consult.js";
import { dossier, reviewPrompt } from "./prompt.js";
import { tally } from "./tally.js";

/** One turn gives a verdict and proofs. A proof that fails, or is left open, outweighs an approval. */
async function reviewWithProofs(
  roles: string[],
  check: AgentCheck,
  context: OracleContext,
): Promise<OracleResult> {
  const { result: proven, replies } = await testWork({ ...check, roles, withVerdict: true }, context);
  if (replies.length === 0) return proven;
  const review = tally(replies.map((reply) => opinionIn(reply, context)));
  const decisive = proven.status === "passed" || review.status === "failed" ? review : proven;
  return {
    ...proven,
    ...decisive,
    detail: proven.proofs?.length ? `${review.detail} (${proven.detail})` : review.detail,
    findings: [...proven.findings, ...review.findings],
  };
}

export const agentOracle: Oracle<AgentCheck> = {
  tier: "agent",
  async run(check, context) {
    const { role = ["reviewer"], rubric, timeoutMs } = check;
    if (check.proofs) return reviewWithProofs(role, check, context);
    const prompt = reviewPrompt(await dossier(context), rubric);
    const opinions = await consult(
      role.map((name) => ({ name, prompt, timeoutMs })),
      context,
    );
    return { ...tally(opinions), spend: totalSpend(opinions) };
  },
};
