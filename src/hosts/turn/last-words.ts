import { setTimeout as sleep } from "node:timers/promises";
import { readTextFile } from "../../platform/files.js";
import { finalMessage, type Transcript } from "../../transcript/events.js";
import { readTranscript } from "../../transcript/read.js";
import { keptText } from "./conversation.js";
import type { Call } from "./turn.js";

const LOOKS = 4;
const PAUSE_MS = 150;
const ONLY_READS =
  /^(?:read|read_file|read_many_files|grep|grep_search|glob|ls|list_directory|web_?(?:fetch|search))$/i;

export function transcriptOf({ event }: Call): Promise<Transcript | undefined> {
  return event.transcript
    ? readTranscript(event.transcript).catch(() => undefined)
    : Promise.resolve(undefined);
}

/** Copilot keeps a log of its own kind, in which only the last message matters here. */
async function copilotMessage(path: string): Promise<string> {
  const rows = (await readTextFile(path).catch(() => "")).split("\n");
  const last = rows.findLast((row) => /"type": ?"(?:assistant|user)\.message"/.test(row));
  try {
    const { type, data } = JSON.parse(last ?? "");
    return type === "assistant.message" && typeof data.content === "string" ? data.content : "";
  } catch {
    return "";
  }
}

/** A host may call the hook before its transcript holds this turn. The end of the one before must not stand in. */
async function messageOnDisk(call: Call): Promise<string> {
  const transcript = await transcriptOf(call);
  if (!transcript || transcript.format === "text") return copilotMessage(call.event.transcript ?? "");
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
