import { type Fields, fields, isFields, records, string, textOf } from "../fields.js";
import type { RecordFormat } from "../format.js";
import type { Log } from "../log.js";
import { readContentBlock, spendAnthropic } from "./messages.js";

/** Rows that the host writes in the user's name. */
const NOT_THE_USER =
  /^\s*(?:Stop hook feedback:|Caveat: The messages|\[Request interrupted|This session is being continued|<(?:command-|local-command-|system-reminder|task-notification|bash-|ide_))/;

function readTurn(log: Log, row: Fields): void {
  const message = fields(row.message);
  const { content } = message;
  if (row.isApiErrorMessage === true || row.is_api_error_message === true) {
    log.fail(textOf(content));
    return;
  }
  const synthetic = row.isMeta || row.isSynthetic || row.isCompactSummary || message.model === "<synthetic>";
  for (const block of typeof content === "string" ? [{ text: content } as Fields] : records(content)) {
    const text = string(block.text);
    const words = text || string(block.thinking);
    // After a compaction the same blocks may come again, in rows with new ids.
    const replayed = words
      ? log.repeats(message.id, `${words.length} ${words.slice(0, 40)}`)
      : block.type === "tool_use" && log.repeats(block.id);
    if (replayed || readContentBlock(log, block)) continue;
    if (synthetic || (row.type === "user" && NOT_THE_USER.test(text))) log.say("notice", text);
    else log.say(row.type === "user" ? "user" : "agent", text);
  }
  if (row.type === "assistant") spendAnthropic(log, message);
}

function readResult(log: Log, row: Fields): void {
  const text = string(row.result);
  if (row.is_error === true || string(row.subtype).startsWith("error")) {
    log.fail(text || textOf(row.errors) || string(row.subtype));
  } else if (row.num_turns === 0) log.say("notice", text);
  else if (log.transcript.events.findLast((event) => event.kind !== "notice")?.kind !== "agent")
    log.say("agent", text);
}

/** Saved sessions, and the output of `--output-format stream-json` or `json`. */
export const claudeCode: RecordFormat = {
  name: "claude-code",
  recognises: (row) =>
    ((row.type === "user" || row.type === "assistant") && isFields(row.message)) ||
    ((row.type === "system" || row.type === "result") && typeof row.subtype === "string") ||
    (typeof row.type === "string" && typeof (row.sessionId ?? row.leafUuid) === "string"),
  open: (log) => (row) => {
    log.place(row.sessionId ?? row.session_id, row.cwd);
    const isTurn = row.type === "user" || row.type === "assistant";
    if (!isTurn && row.type !== "result" && row.subtype !== "compact_boundary") return;
    if (log.repeats(row.uuid)) return;
    log.time(row.timestamp);
    log.subagent = row.isSidechain === true || typeof row.parent_tool_use_id === "string";
    if (isTurn) readTurn(log, row);
    else if (row.type === "result") readResult(log, row);
    else log.say("notice", "The conversation was compacted.");
  },
};
