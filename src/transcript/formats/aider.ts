import { statusOfExit } from "../calls.js";
import type { LineReader } from "../format.js";
import type { Log } from "../log.js";

export const AIDER_HEADER = /^# aider chat started at /;

const MAX_LINES = 5000;
const COMMAND = /^(?:Test Script: |## Running: |Running )(.+?);?$/;
const MISMATCH = /^## SearchReplaceNoExactMatch: .* in (\S+)$/;

/** What Aider itself printed between two messages. `asked` is a command that the user gave to `/run` or `/test`. */
function readOutput(log: Log, lines: string[], asked: string | undefined): void {
  let output: string[] | undefined;
  const open = (command: string): void => {
    log.call("", "shell", { command });
    output = [];
  };
  const close = (code?: number): void => {
    if (output) log.result("", output.join("\n"), statusOfExit(code));
    output = undefined;
  };
  if (asked) open(asked);
  for (const line of lines) {
    const edited = /^Applied edit to (.+)$/.exec(line)?.[1];
    const path = edited ?? MISMATCH.exec(line)?.[1];
    const command = COMMAND.exec(line)?.[1];
    const code = /Return Code: (\d+)$/.exec(line)?.[1];
    if (path) {
      close();
      log.call("", "edit", { path });
      log.result("", line, edited ? "ok" : "failed");
    } else if (command && !(output && line.startsWith("Running "))) {
      close();
      open(command);
    } else if (code) close(Number(code));
    else if (/^Attempt to fix (?:lint|test) errors\?/.test(line)) close(1);
    else if (/^Only \d+ reflections allowed/.test(line)) log.fail(line);
    else output?.push(line);
  }
  close();
}

/** `.aider.chat.history.md`: the user's lines start with `####`, Aider's own with `>`, and the rest is the model's. */
export function openAider(log: Log): LineReader {
  let speaker: "user" | "agent" | "aider" = "aider";
  let lines: string[] = [];
  let asked: string | undefined;
  let inEdit = false;
  const flush = (): void => {
    const text = lines.join("\n");
    if (speaker === "aider") readOutput(log, lines, asked);
    else log.say(speaker, text);
    asked = speaker === "user" ? /^(?:\/run |\/test |!)(.+)/.exec(text)?.[1] : undefined;
    lines = [];
  };
  return {
    line(raw) {
      const line = raw.trimEnd();
      if (AIDER_HEADER.test(line)) {
        inEdit = false;
        return;
      }
      if (line.startsWith("<<<<<<< SEARCH")) inEdit = speaker === "agent";
      else if (line.startsWith(">>>>>>> REPLACE") || /^> .*tokens/i.test(line)) inEdit = false;
      const mark = inEdit ? undefined : /^(?:####|>)(?: |$)/.exec(line)?.[0];
      const next = mark ? (mark.startsWith("#") ? "user" : "aider") : line === "" ? speaker : "agent";
      if (next !== speaker || lines.length >= MAX_LINES) flush();
      speaker = next;
      lines.push(line.slice(mark?.length));
    },
    end: flush,
  };
}
