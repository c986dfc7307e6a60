import { Prose } from "../../assess/prose.js";
import { mayClaimWork } from "../../assess/says-done.js";
import { checkClaimsIn } from "../../assess/stated-claims.js";
import type { Conversation, Turn } from "../turn/conversation.js";

/** False for a turn that changed nothing and claims nothing. It reads no more of the message than it must. */
export async function needsJudging(conversation: Conversation, turn: Turn, tree: string): Promise<boolean> {
  const { open, clean, green, prompts, message } = conversation;
  if (turn.blocks > 0 && turn.state !== "ended") return true;
  if (tree !== turn.start && (open || tree !== clean)) return true;
  if (turn.openedBy === "command" || !message) return false;
  const prose = new Prose(message.replace(/\r\n?/g, "\n"));
  if (checkClaimsIn(prose).length > 0 && !(green && tree === clean)) return true;
  // "Done" is a claim about open work, or about a change that was asked for and never made.
  const isOpen = open !== null && tree !== clean;
  if (!(isOpen || tree === turn.start) || !mayClaimWork(prose)) return false;
  return (await import("./claims-work.js")).claimsWork(prose, isOpen ? null : (prompts.at(-1) ?? ""));
}
