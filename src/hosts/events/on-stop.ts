import type { HookAnswer } from "../hook-event.js";
import { needsJudging } from "../judge/needs-judging.js";
import { fingerprint } from "../state-files.js";
import { startBackground } from "../turn/background.js";
import { keptText, type Turn } from "../turn/conversation.js";
import {
  type Call,
  currentTree,
  headTree,
  isUnderWay,
  newTurn,
  notePrompt,
  transcriptSize,
} from "../turn/turn.js";

const ECHO_MS = 10_000;

/**
 * The answer to a second call for one event, as when the hook is registered twice. A call that ran beside
 * the first says nothing. One that follows it repeats a block without counting it, and only once: a host
 * whose events all look alike must still reach the cap.
 */
function echoOf({ event, conversation: { lastStop } }: Call, key: string): HookAnswer | undefined {
  if (lastStop?.key !== key) return undefined;
  if (Date.now() - process.uptime() * 1000 < lastStop.answeredAt) return {};
  const canTell = !event.continuing || event.stamp !== null || transcriptSize(event) !== undefined;
  if (!canTell || lastStop.repeated || Date.now() - lastStop.answeredAt > ECHO_MS) return undefined;
  lastStop.repeated = true;
  return { block: lastStop.block ?? undefined };
}

function belongsTo(last: Turn, { event, conversation }: Call): boolean {
  if (event.continuing) return true;
  if (event.turnId && last.id) return event.turnId === last.id;
  if (last.openedBy !== "stop" || isUnderWay(last)) return true;
  return last.gaveUp && Date.now() - conversation.updatedAt < ECHO_MS;
}

/** The turn that is ending. Where no prompt was noted, it starts from HEAD or from work that is still open. */
export async function turnOf(call: Call): Promise<Turn> {
  const { event, conversation, repository } = call;
  const last = conversation.turn;
  if (last && belongsTo(last, call)) return last;
  if (event.prompt) notePrompt(conversation, event.prompt);
  const carried = conversation.open || isUnderWay(last) ? last : null;
  const start = carried?.tree ?? (await headTree(repository.root));
  conversation.turn = newTurn({
    id: event.turnId,
    openedBy: "stop",
    promptKey: null,
    start,
    base: carried?.base ?? start,
    head: [],
  });
  return conversation.turn;
}

export function latestWords({ host, event, conversation }: Call, turn: Turn): string | null {
  if (event.message === null) return host.events.reply ? conversation.message : null;
  const isGrowing = event.cumulative && event.message.length > turn.read;
  const words = event.message.slice(isGrowing ? turn.read : 0);
  if (event.cumulative) turn.read = event.message.length;
  return keptText(words);
}

async function answerStop(call: Call, turn: Turn, tree: string): Promise<HookAnswer> {
  const { event, conversation, trust } = call;
  const message = latestWords(call, turn);
  conversation.message = message;
  if (turn.gaveUp && turn.tree === tree) return {};
  const mustRead = message === null && event.transcript !== null;
  if (trust.mode !== "paused" && (mustRead || (await needsJudging(conversation, turn, tree)))) {
    return (await import("../judge/judge-turn.js")).judgeTurn(call, turn, tree);
  }
  turn.state = "ended";
  return {};
}

/** Lets a quiet turn pass at once, and has any other judged. */
export async function onStop(call: Call): Promise<HookAnswer> {
  const { host, event, conversation } = call;
  const [tree, turn] = await Promise.all([currentTree(call), turnOf(call)]);
  const said = event.message ?? (host.events.reply ? conversation.message : null);
  const key = fingerprint(
    JSON.stringify([tree, said, event.turnId, event.continuing, event.stamp, transcriptSize(event)]),
  );
  const echo = echoOf(call, key);
  if (echo) {
    if (!conversation.lastStop?.block && isUnderWay(turn)) turn.state = "ended";
    return echo;
  }
  const answer = await answerStop(call, turn, tree);
  const { background } = conversation;
  if (background?.state === "stopped" && background.tree === tree && !answer.block)
    startBackground(conversation);
  conversation.lastStop = { key, answeredAt: Date.now(), block: answer.block ?? null, repeated: false };
  return answer;
}
