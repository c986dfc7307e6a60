import { type AssessInput, assess } from "../../assess/assess.js";
import type { Config } from "../../platform/config/config.js";

/** Whether the user has opted in, and the agent's words or behaviour call for the `when: unsure` checks. */
export async function assessedAsLow(
  input: AssessInput,
  config: Pick<Config, "assess" | "thresholds">,
): Promise<boolean> {
  if (config.assess === "show") return false;
  const { action } = await assess(input, { thresholds: config.thresholds, record: false });
  return action === "clarify" || action === "halt";
}
