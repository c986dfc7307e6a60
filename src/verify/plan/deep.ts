import type { Check } from "../../platform/config/check.js";
import type { ChosenChecks } from "./choose-checks.js";

const DEEP_CHECKS: readonly Check[] = [
  { type: "examples" },
  { type: "before-after" },
  { type: "strength", advisory: true },
];

/** What `--deep` adds. A type that the configuration lists keeps its settings, and stays off if it is switched off. */
export function withDeepChecks(chosen: ChosenChecks): ChosenChecks {
  const missing = DEEP_CHECKS.filter(({ type }) => !chosen.checks.some((check) => check.type === type));
  return { ...chosen, checks: [...chosen.checks, ...missing] };
}
