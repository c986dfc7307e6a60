import { setTimeout as sleep } from "node:timers/promises";
import { readTextFile } from "../../platform/files.js";
import { finalMessage, type Transcript } from "../../transcript/events.js";
import { readTranscript } from "../../transcript/read.js";
import type { Json } from "../host.js";
import { keptText } from "../turn/conversation.js";
import type { Call } from "../turn/turn.js";

const LOOKS = 6;
const MAX_ROWS = 500;
const PAUSE_MS = 150;
const ONLY_READS =
  /^(?:read|read_file|read_many_files|grep|grep_search|glob|ls|list_directory|web_?(?:fetch|search))$/i;

export function transcriptOf({ event }: Call): Promise<Transcript | undefined> {
  return event.transcript
    ? readTranscript(event.transcript).catch(() => undefined)
    : Promise.resolve(undefined);
}

/** The last rows of a JSON Lines file. One that is still being written is left out. */
async function lastRows(path: string): Promise<Json[]> {
  const lines = (await readTextFile(path).catch(() => "")).split("\n").slice(-MAX_ROWS);
  return lines.flatMap((line) => {
    try {
      return JSON.parse(line) ?? [];
    } catch {
      return [];
    }
  });
}

/** A host may call the hook before its transcript holds this turn. The end of the one before must not stand in. */
async function messageOnDisk(call: Call): Promise<string> {
  if (call.host.closingMessage) return call.host.closingMessage(await lastRows(call.event.transcript ?? ""));
  const transcript = await transcriptOf(call);
  if (!transcript || transcript.format === "text") return "";
  const prompt = call.conversation.prompts.at(-1)?.trim().slice(0, 40) ?? "";
  const asked = transcript.events.flatMap((event) => (event.kind === "user" ? event.text : []));
  const earlier = call.conversation.prompts.length > 1;
  return !earlier || asked.some((text) => keptText(text).includes(prompt)) ? finalMessage(transcript) : "";
}

/** The agent's closing message: the payload's where there is one. Null if it cannot be had. */
export async function lastWords(call: Call): Promise<string | null> {
  const { event, conversation } = call;
  const given = conversation.message;
  if (given !== null) {
    // A cumulative message includes remarks from the middle of the turn, which admit nothing about its end.
    const closing = event.cumulative && given.includes("\n") ? (await messageOnDisk(call)).trim() : "";
    return closing && given.trim().endsWith(closing) ? closing : given;
  }
  for (let look = 1; event.transcript; look++) {
    const found = await messageOnDisk(call);
    if (found || look === LOOKS) return found ? keptText(found) : null;
    await sleep(PAUSE_MS);
  }
  return null;
}

/** True when the transcript shows a whole turn in which the agent only read, so that any change is someone else's. */
export async function onlyRead(call: Call, message: string | null): Promise<boolean> {
  const transcript = await transcriptOf(call);
  const prompt = call.conversation.prompts.at(-1)?.trim();
  if (!transcript?.usage || !prompt || !message || finalMessage(transcript).trim() !== message.trim())
    return false;
  const start = transcript.events.findLastIndex(
    (event) => event.kind === "user" && event.text.includes(prompt),
  );
  const mayWrite = transcript.events
    .slice(start)
    .some(
      (event) =>
        event.kind === "command" ||
        event.kind === "edit" ||
        (event.kind === "tool" && !ONLY_READS.test(event.name)),
    );
  return start !== -1 && !mayWrite;
}
