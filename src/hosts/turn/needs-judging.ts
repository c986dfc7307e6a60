import { readClosing } from "../../assess/final-message.js";
import { Prose } from "../../assess/prose.js";
import { checkClaimsIn } from "../../assess/stated-claims.js";
import type { Conversation, Turn } from "./conversation.js";

/** False for a turn that changed nothing and claims nothing. It reads no more of the message than it must. */
export async function needsJudging(conversation: Conversation, turn: Turn, tree: string): Promise<boolean> {
  const { open, clean, green, prompts, message } = conversation;
  if (turn.blocks > 0 && turn.state !== "ended") return true;
  if (tree !== turn.start && (open || tree !== clean)) return true;
  if (turn.openedBy === "command" || !message) return false;
  const prose = new Prose(message.replace(/\r\n?/g, "\n"));
  if (checkClaimsIn(prose).length > 0 && !(green && tree === clean)) return true;
  const { finished, claims } = readClosing(prose);
  if (!finished && claims.length === 0) return false;
  // "Done" is a claim about open work, or about a change that was asked for and never made.
  if (open && tree !== clean) return true;
  return tree === turn.start && (await import("../../text/task.js")).readTask(prompts.at(-1)).wantsChange;
}
