import type { FinalMessage } from "../../assess/types.js";
import { asksForChange } from "./asked-for.js";
import type { Conversation, Turn } from "./conversation.js";

/** False for a turn that changed nothing and claims nothing. `final` is read only when it matters. */
export function needsJudging(
  conversation: Conversation,
  turn: Turn,
  tree: string,
  final: () => FinalMessage,
): boolean {
  const { open, clean, green, edited, prompts } = conversation;
  if (turn.blocks > 0 && turn.state !== "ended") return true;
  if (tree !== turn.start && (open || tree !== clean)) return true;
  if (turn.openedBy === "command") return false;
  const { claims, finished } = final();
  if (claims.some((claim) => claim.kind !== "file")) return !(green && tree === clean);
  if (clean === tree || !(finished || claims.length > 0)) return false;
  // "Done" is a claim about open work, or about a change that was asked for and never made.
  return open !== null || (!edited && asksForChange(prompts.at(-1) ?? ""));
}
