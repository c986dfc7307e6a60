import { parseDuration } from "../platform/duration.js";
import type { VerifyOptions } from "./options.js";

export const DEFAULT_BUDGET_MS = 120_000;
/** An agent's turn takes minutes. */
const TESTER_BUDGET_MS = 15 * 60_000;

/** How much to run, as a door takes it. */
export interface BudgetRequest {
  /** Such as `90s` or `2m`. */
  budget?: string;
  all?: boolean;
  tester?: string;
}

/** With neither `budget` nor `all`, the tests that reach the change get two minutes, and in CI all run with no limit. */
export function budgetOf(
  { budget, tester, all }: BudgetRequest,
  env: NodeJS.ProcessEnv = process.env,
): Pick<VerifyOptions, "budgetMs" | "all"> {
  if (budget !== undefined) return { budgetMs: parseDuration(budget), all };
  const isCi = !["", "0", "false"].includes(env.CI?.toLowerCase() ?? "");
  return (all ?? isCi) ? { all } : { budgetMs: tester ? TESTER_BUDGET_MS : DEFAULT_BUDGET_MS, all };
}
