// What hosts keep beside a transcript.
import { open, readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { keptOutput } from "./calls.js";
import type { TranscriptEvent } from "./events.js";

/** A transcript is outside data, so it may name only a file of the host's own kind. */
const HOSTS_FILE = /\/(?:tool-results\/[\w-]+\.txt|tasks\/\w+\.output)$/;
const END_BYTES = 1 << 18;

async function readEnds(path: string): Promise<string> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error(`${path} is no file.`);
  const file = await open(path);
  try {
    const starts = stats.size > END_BYTES ? [0, Math.max(END_BYTES, stats.size - END_BYTES)] : [0];
    const parts = await Promise.all(
      starts.map((start) => file.read(Buffer.alloc(END_BYTES), 0, END_BYTES, start)),
    );
    return parts.map(({ buffer, bytesRead }) => buffer.toString("utf8", 0, bytesRead)).join("");
  } finally {
    await file.close();
  }
}

/** Gives commands the output that Claude Code saved apart. One whose file is gone keeps what the transcript has. */
export async function readSideFiles(events: readonly TranscriptEvent[], folder: string): Promise<void> {
  for (const event of events) {
    if (event.kind !== "command" || event.endedAfter === null) continue;
    const file = event.outputFile ?? "";
    if (!HOSTS_FILE.test(file)) continue;
    const text = await readEnds(join(folder, "tool-results", basename(file)))
      .catch(() => readEnds(file))
      .catch(() => undefined);
    if (text === undefined) continue;
    event.output = keptOutput(event.command, text);
    delete event.cutOff;
  }
}

/** Gemini CLI names the project beside its chats, and not in them. */
export async function geminiProjectOf(path: string): Promise<string | null> {
  if (basename(dirname(path)) !== "chats") return null;
  const named = await readFile(join(path, "../../.project_root"), "utf8").catch(() => "");
  return named.trim() || null;
}
