import { CredenceError } from "../../platform/errors.js";
import type { PlanCheck } from "../types.js";
import type { CheckOptions } from "./check-task.js";

/** `plan` is Markdown, JSON (a list, or a host's to-do list), or the steps themselves. */
export async function checkPlan(
  _plan: string | readonly string[],
  _options: CheckOptions = {},
): Promise<PlanCheck> {
  throw new CredenceError("internal", "not built yet");
}
