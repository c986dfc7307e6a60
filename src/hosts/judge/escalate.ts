import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../../platform/config/config.js";
import { newId } from "../../platform/ids.js";
import type { Queries } from "../../platform/store/database.js";
import { withStore } from "../../platform/store/open.js";
import type { InboxItem } from "../../records/inbox-item.js";
import { appendEntry, type DecisionRecord, listEntries } from "../../records/journal.js";
import type { Verdict } from "../../records/verdict.js";
import type { Change } from "../../verify/change/change.js";
import { askPerson } from "../../verify/oracles/human/ask.js";
import type { Conversation, Turn } from "../turn/conversation.js";
import { taskOfConversation } from "../turn/turn.js";
import { HOOK_SOURCE, replaceItem } from "./inbox-items.js";

const RECORD_MS = 2000;

/** Opens the inbox item for work that the agent could not mend. */
export async function askAboutFailure(
  db: Queries,
  conversation: Conversation,
  turn: Turn,
  { verdict, change, config }: { verdict: Verdict; change: Change; config: Config },
): Promise<InboxItem> {
  const { host, session, project, root } = conversation;
  const tries = await listEntries<DecisionRecord>(db, {
    kind: "decision",
    run: session,
    since: turn.startedAt,
    oldestFirst: true,
  });
  const attempts = tries.map(
    ({
      body: {
        attempt,
        verdict: { action, score, reason },
      },
    }) => ({ who: host, attempt, action, score, summary: reason }),
  );
  const details = {
    task: taskOfConversation(conversation) ?? undefined,
    message: conversation.message ?? undefined,
    diff: await change.patch(),
    place: root,
    verdict,
    attempts,
  };
  const once = `hook:${session}:${turn.startedAt}:${verdict.tree}`;
  const item = await askPerson(
    db,
    { reason: verdict.reason, source: HOOK_SOURCE, project, run: session, agent: host, once, details },
    { notify: config.notify, cwd: root },
  );
  await replaceItem(db, conversation, item);
  return item;
}

/** Journals a turn that could not be judged. The store may be what failed, so this never throws or waits long. */
export async function recordUnjudged(conversation: Conversation, turn: Turn, reason: string): Promise<void> {
  const verdict: Verdict = {
    id: newId("dec"),
    action: "escalate",
    reason,
    note: null,
    score: null,
    tier: "oracle",
    checks: [{ name: "hook", type: "hook", status: "inconclusive", score: null, detail: reason }],
    findings: [],
    feedback: "",
    provenance: [],
    tree: turn.tree,
    base: turn.base,
    files: [],
    cached: false,
  };
  const { project, session: run, host: agent } = conversation;
  const body = {
    verdict,
    source: HOOK_SOURCE,
    task: taskOfConversation(conversation),
    attempt: turn.blocks + 1,
  };
  const recorded = withStore((db) =>
    appendEntry<DecisionRecord>(db, { id: verdict.id, kind: "decision", project, run, agent, body }),
  );
  await Promise.race([recorded.catch(() => {}), sleep(RECORD_MS)]);
}
