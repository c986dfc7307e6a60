import { readClosing } from "../../assess/final-message.js";
import type { Prose } from "../../assess/prose.js";
import { readTask } from "../../text/task.js";

/** Whether a message presents work as done. With `prompt`, only work that it asked for counts. */
export function claimsWork(prose: Prose, prompt: string | null): boolean {
  if (prompt !== null && !readTask(prompt).wantsChange) return false;
  const { finished, claims } = readClosing(prose);
  return finished || claims.length > 0;
}
