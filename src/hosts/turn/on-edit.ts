import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { HookAnswer } from "../hook-event.js";
import { placesNamed } from "./places.js";
import { type Call, isUnderWay } from "./turn.js";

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

/** Notes where a tool has been, so that the end of the turn can look there too. */
export async function onEdit(call: Call, visited: readonly string[]): Promise<HookAnswer> {
  const { event, conversation, repository } = call;
  const { turn } = conversation;
  if (!turn || !isUnderWay(turn)) return {};
  const named = [...visited, ...placesNamed(call, event.toolInput.join("\n"))];
  turn.named = [...new Set([...(turn.named ?? []), ...named])];
  const written = event.toolInput
    .filter((text) => text.length <= MAX_PATH_CHARS)
    .map((text) => resolve(event.folders[0] ?? repository.root, text))
    .filter((path) => wasWritten(path, turn.startedAt));
  turn.written = [...new Set([...(turn.written ?? []), ...written])].slice(-MAX_WRITTEN);
  return {};
}
