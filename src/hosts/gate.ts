import type { Queries } from "../platform/store/database.js";
import { closeItem, listItems } from "../records/inbox.js";
import { HOOK_SOURCE } from "./judge/inbox-items.js";
import { type GateMode, saveTrust, type TrustedProject } from "./trust.js";
import { type Conversation, listConversations, withConversation } from "./turn/conversation.js";
import { forgetOpenWork } from "./turn/turn.js";

export const GATE_ACTIONS = ["status", "pause", "warn", "resume", "dismiss"] as const;
export type GateAction = (typeof GATE_ACTIONS)[number];

const MODES: Partial<Record<GateAction, GateMode>> = { pause: "paused", warn: "warn", resume: "on" };

/** The JSON of `credence gate`. */
export interface GateStatus {
  mode: GateMode;
  /** Each conversation whose work is not verified. */
  open: { agent: string; run: string; findings: string[] }[];
}

/** The caller makes sure that it is the user who asks. `held` is a conversation that the caller has borrowed. */
export async function operateGate(
  db: Queries,
  trust: TrustedProject,
  action: GateAction,
  held?: Conversation,
): Promise<GateStatus> {
  const { project } = trust;
  const mode = MODES[action] ? saveTrust(project, { mode: MODES[action] }).mode : trust.mode;
  const others = (): Conversation[] =>
    listConversations(project).filter(({ session, root }) => session !== held?.session || root !== held.root);
  if (action === "dismiss") {
    if (held) forgetOpenWork(held);
    for (const other of others()) if (other.open) await withConversation(other, forgetOpenWork);
    for (const { id } of await listItems(db, { project, source: HOOK_SOURCE }))
      await closeItem(db, id, "The user dismissed it.");
  }
  const open = [...(held ? [held] : []), ...others()].flatMap(({ host, session, open }) =>
    open ? { agent: host, run: session, findings: open } : [],
  );
  return { mode, open };
}

export function gateText({ mode, open }: GateStatus): string {
  const state = {
    on: "The gate is on.",
    warn: "The gate warns, and blocks nothing.",
    paused: "The gate is paused: nothing is checked.",
  }[mode];
  const lines = open.flatMap(({ agent, run, findings }) => [
    `Not verified, in ${agent} conversation ${run}:`,
    ...findings.map((line) => `  ${line}`),
  ]);
  return [state, ...(lines.length > 0 ? lines : ["No findings are open."])].join("\n");
}
