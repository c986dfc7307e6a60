import { CredenceError } from "../platform/errors.js";
import { findRepository } from "../platform/git.js";
import type { InboxItem } from "../records/inbox-item.js";
import type { Verdict } from "../records/verdict.js";
import { type BudgetRequest, budgetOf } from "../verify/budget.js";
import { followUp } from "../verify/decide/follow-up.js";
import { type VerifyOptions, verify } from "../verify/verify.js";
import { closeSettledItems } from "./judge/inbox-items.js";
import { assertUser } from "./user-only.js";

export interface VerdictRequest extends Omit<VerifyOptions, "budgetMs">, BudgetRequest {
  /** The caller is a tool of an agent's, which may or may not be passing on the user's words. */
  viaAgent?: boolean;
  /** Saves the proofs in the working tree, once it has been judged. */
  keepProofs?: boolean;
  warn?: (line: string) => void;
}

/** Throws `user-only` where the process belongs to an agent that Credence runs or gates. */
async function assertMayAllow({
  allow,
  cwd,
  viaAgent,
}: Pick<VerdictRequest, "allow" | "cwd" | "viaAgent">): Promise<void> {
  if (!allow?.length) return;
  if (process.env.CREDENCE_DRIVEN) throw new CredenceError("user-only", "Only the user can allow a finding.");
  await assertUser(cwd, "allow a finding", { terminal: viaAgent });
}

/** `verify` as the CLI, the API and MCP offer it: judges the work, and keeps the inbox in step with the verdict. */
export async function requestVerdict(
  request: VerdictRequest,
): Promise<{ verdict: Verdict; item: InboxItem | null }> {
  await assertMayAllow(request);
  const budget = budgetOf(request);
  const repository = await findRepository(request.cwd);
  const verdict = await verify({ ...request, ...budget, repository });
  // A question that waits for a person is not withdrawn on an agent's say-so.
  if (request.viaAgent && verdict.findings.some(({ excusedBy }) => excusedBy?.source === "flag"))
    return { verdict, item: null };
  const item = await followUp(verdict, request);
  if (verdict.action === "accept") await closeSettledItems(request.db, repository, verdict);
  if (!request.keepProofs || !verdict.proofs) return { verdict, item };
  const { keepProofs } = await import("../verify/oracles/tester/keep.js");
  const proofs = await keepProofs(repository.root, verdict);
  return { verdict: { ...verdict, proofs }, item };
}
