import type { FinalMessage } from "../../assess/types.js";
import type { Conversation, Turn } from "./conversation.js";

const ASKS_FOR_CHANGE =
  /\b(?:fix|repair|implement|add|make|write|create|refactor|rename|remove|delete|change|update|get)\b/i;

/** False for a turn that changed nothing and claims nothing. `final` is read only when it matters. */
export function needsJudging(
  conversation: Conversation,
  turn: Turn,
  tree: string,
  final: () => FinalMessage,
): boolean {
  const { open, clean, edited, prompts } = conversation;
  if (turn.blocks > 0 && turn.state !== "ended") return true;
  if (clean === tree && !open) return false;
  if (tree !== turn.start) return true;
  if (turn.openedBy === "command") return false;
  const { claims, finished } = final();
  if (claims.some((claim) => claim.kind !== "file")) return true;
  if (clean === tree || !(finished || claims.length > 0)) return false;
  // "Done" is a claim about open work, or about a change that was asked for and never made.
  return open !== null || (!edited && ASKS_FOR_CHANGE.test(prompts.at(-1) ?? ""));
}
