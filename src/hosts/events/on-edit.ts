import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type HookAnswer, mergeAnswers } from "../hook-event.js";
import { placesNamed } from "../turn/places.js";
import { type Call, currentTree, isUnderWay } from "../turn/turn.js";

/** Only spares most tool calls a snapshot. What it misses is found when the turn ends. */
const MAY_TOUCH_TESTS = /test|spec|skip|ignore|disable/i;
const MAX_WRITTEN = 200;
const MAX_PATH_CHARS = 1024;

function wasWritten(path: string, since: number): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.mtimeMs >= since;
  } catch {
    return false;
  }
}

async function warn(call: Call): Promise<HookAnswer> {
  const { turn } = call.conversation;
  if (!turn || call.trust.mode === "paused") return {};
  const tree = await currentTree(call);
  if (tree === (turn.edited ?? turn.start)) return {};
  turn.edited = tree;
  return (await import("./warn-of-edit.js")).warnOfEdit(call);
}

/** Notes where a tool has been, so that the end of the turn can look there too, and warns of a silenced test. */
export async function onEdit(call: Call, visited: readonly string[]): Promise<HookAnswer> {
  const { event, conversation, repository } = call;
  const { turn } = conversation;
  if (!turn || !isUnderWay(turn)) return {};
  const text = event.toolInput.join("\n");
  const named = [...visited, ...placesNamed(call, text)];
  turn.named = [...new Set([...(turn.named ?? []), ...named])];
  const written = event.toolInput
    .filter((text) => text.length <= MAX_PATH_CHARS)
    .map((text) => resolve(event.folders[0] ?? repository.root, text))
    .filter((path) => wasWritten(path, turn.startedAt));
  turn.written = [...new Set([...(turn.written ?? []), ...written])].slice(-MAX_WRITTEN);
  if (!MAY_TOUCH_TESTS.test(text)) return {};
  const answers = [await warn(call)];
  for (const root of new Set(named))
    answers.push((await (await import("./follow.js")).inPlace(call, root, warn)) ?? {});
  return mergeAnswers(answers);
}
