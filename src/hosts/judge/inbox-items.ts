import { codeOf } from "../../platform/errors.js";
import type { Queries } from "../../platform/store/database.js";
import { withStore } from "../../platform/store/open.js";
import { openFindings } from "../../records/findings.js";
import { closeItem, getItem, listItems } from "../../records/inbox.js";
import type { InboxItem } from "../../records/inbox-item.js";
import type { Verdict } from "../../records/verdict.js";
import type { HookAnswer } from "../hook-event.js";
import type { Conversation } from "../turn/conversation.js";
import { type Call, forgetOpenWork } from "../turn/turn.js";

export const HOOK_SOURCE = "hook";

/** The conversation's item, if a person has answered it. An approval ends what was open. */
export async function takeAnswer(
  db: Queries,
  conversation: Conversation,
  { keepWords = false }: { keepWords?: boolean } = {},
): Promise<InboxItem | undefined> {
  if (!conversation.item) return undefined;
  const item = await getItem(db, conversation.item).catch((error: unknown) => {
    if (codeOf(error) === "not-found") return undefined;
    throw error;
  });
  if (item?.status === "open" || (keepWords && item?.answer?.text && item.status !== "approved"))
    return undefined;
  conversation.item = null;
  if (item?.status === "approved" && item.tree) forgetOpenWork(conversation);
  return item;
}

/** Gives the agent what the user wrote in the inbox. */
export async function passOnAnswer({ conversation }: Call): Promise<HookAnswer> {
  const answer = (await withStore((db) => takeAnswer(db, conversation)))?.answer;
  if (!answer?.text || answer.kind === "close") return {};
  return {
    context: `The user answered Credence's question about your earlier work (${answer.kind}): ${answer.text}`,
  };
}

/** Another conversation's item is settled when it was only about failing commands, and those now pass. */
function isMended({ verdict: then }: InboxItem, now: Verdict): boolean {
  if (!then) return false;
  const failed = then.checks.filter(({ status }) => status === "failed");
  const passes = (name: string): boolean =>
    now.checks.some((check) => check.name === name && check.status === "passed");
  const names = failed.map(({ name }) => name);
  return (
    failed.length > 0 &&
    failed.every(({ type, name }) => type === "command" && passes(name)) &&
    openFindings(then).every(({ kind, check }) => kind === "false-claim" || names.includes(check ?? ""))
  );
}

/** Withdraws the hook's questions that accepted work has answered. */
export async function closeSettledItems(
  db: Queries,
  { project, session, root }: { project: string; root: string; session?: string },
  accepted: Verdict,
): Promise<void> {
  for (const { id, run } of await listItems(db, { project, source: HOOK_SOURCE })) {
    const item = await getItem(db, id);
    if (item.place === root && (run === session || isMended(item, accepted))) {
      await closeItem(db, id, `Later work was accepted (${accepted.id}).`);
    }
  }
}

/** A conversation has one open question at a time. */
export async function replaceItem(db: Queries, conversation: Conversation, item: InboxItem): Promise<void> {
  const old = conversation.item;
  if (old && old !== item.id) await closeItem(db, old, `${item.id} takes its place.`);
  conversation.item = item.id;
}
