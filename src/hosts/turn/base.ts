import { codeOf } from "../../platform/errors.js";
import type { HeadMark } from "./conversation.js";
import { type Call, isUnderWay, NOT_JUDGED } from "./turn.js";

/** Work that no verdict has settled stays the agent's, whatever the user has changed around it since. */
export async function baseFor(
  { conversation, repository }: Call,
  tree: string,
  head: HeadMark,
): Promise<string> {
  const last = conversation.turn;
  const cutShort = isUnderWay(last);
  // Even with no change to carry, a claim that was found false is still open.
  if (cutShort && last?.base !== tree) conversation.open ??= [NOT_JUDGED];
  if (!last || !conversation.open) return tree;
  if (cutShort ? last.head[0] === head[0] : last.tree === tree) return last.base;
  const { withoutForeignWork, withChanges } = await import("./attribution.js");
  const { root } = repository;
  const moved = cutShort
    ? withoutForeignWork(root, last.base, last.head, last.startedAt)
    : withChanges(root, last.base, last.tree, tree);
  // Git prunes a snapshot after some weeks, and the work is then beyond judging.
  const base = await moved.catch((error: unknown) =>
    codeOf(error) === "git-failed" ? tree : Promise.reject(error),
  );
  if (base === tree) conversation.open = null;
  return base;
}
