import { parseGrant } from "../../verify/permission/grants.js";
import { judgeTurn } from "../judge/judge-turn.js";
import { recordsOf } from "../turn/conversation.js";
import { type Call, currentTree, forgetOpenWork } from "../turn/turn.js";
import { inPlace } from "./follow.js";

/** Notes what is allowed, and gives the verdict on the open work with that. Undefined if no work is open. */
async function allowIn(call: Call, grants: readonly string[]): Promise<string | undefined> {
  const { conversation } = call;
  const { turn } = conversation;
  conversation.allowed = [...new Set([...conversation.allowed, ...grants])];
  if (!turn || !conversation.open || call.trust.mode === "paused") return undefined;
  const { notice } = await judgeTurn(call, turn, await currentTree(call));
  if (!conversation.open) forgetOpenWork(conversation);
  return notice;
}

/** The user's `/confidence allow`. It holds until the conversation's work is accepted or dismissed. */
export async function allow(call: Call, grants: readonly string[]): Promise<string> {
  for (const grant of grants) parseGrant(grant);
  const { conversation } = call;
  const away = recordsOf(conversation.session).filter(({ root, open }) => open && root !== conversation.root);
  const verdicts = [];
  for (const { root } of away) verdicts.push(await inPlace(call, root, (visit) => allowIn(visit, grants)));
  if (away.length === 0 || conversation.open) verdicts.push(await allowIn(call, grants));
  const said = verdicts.filter(Boolean);
  return [
    `Allowed for this conversation's ${said.length > 0 ? "open" : "next"} work: ${grants.join(", ")}`,
    ...said,
  ].join("\n");
}
