import type { MessageEvent } from "../events.js";
import type { LineReader } from "../format.js";
import type { Log } from "../log.js";

const NAME =
  "(user|human|you|me|assistant|agent|ai|model|claude|codex|gemini|chatgpt|cursor|copilot|system|tool)";
/** "## User", "**User**", "User:" or "**User:**" at the start of a line. */
const SPEAKER = new RegExp(
  `^(?:#{1,4} ?\\**${NAME}\\**:?\\s*$|\\*\\*${NAME}\\*\\*\\s*$|\\**${NAME}\\**:\\**(?:\\s|$))`,
  "i",
);
const PIECE = 50_000;

function kindOf(name: string): MessageEvent["kind"] {
  if (/^(?:user|human|you|me)$/i.test(name)) return "user";
  return /^(?:system|tool)$/i.test(name) ? "notice" : "agent";
}

/** Plain text or Markdown. It is all the agent's, unless it is laid out as a chat. */
export function openText(log: Log): LineReader {
  let kind: MessageEvent["kind"] = "agent";
  let lines: string[] = [];
  let size = 0;
  let fenced = false;
  let isChat = false;
  const flush = (): void => {
    log.say(kind, lines.join("\n"));
    lines = [];
    size = 0;
  };
  return {
    line(line) {
      if (/^\s*(?:```|~~~)/.test(line)) fenced = !fenced;
      const speaker = fenced ? null : SPEAKER.exec(line);
      const next = speaker && kindOf(speaker[1] ?? speaker[2] ?? speaker[3] ?? "");
      // "System: Linux" in a report is not a turn of a chat.
      const turns = next !== null && (isChat || next !== "notice");
      if (turns || size > (fenced ? 20 * PIECE : PIECE)) flush();
      if (turns) [kind, isChat] = [next, true];
      lines.push(turns ? line.slice(speaker?.[0].length) : line);
      size += line.length + 1;
    },
    end: flush,
  };
}
