import { type Fields, fields, isFields, records, string, textOf } from "../fields.js";
import type { RecordFormat } from "../format.js";
import type { Log } from "../log.js";
import { ClaudeJobs } from "./claude-jobs.js";
import { readContentBlock, spendAnthropic } from "./messages.js";

/** Rows that the host writes in the user's name. */
const NOT_THE_USER =
  /^\s*(?:Stop hook feedback:|Caveat: The messages|\[Request interrupted|This session is being continued|<(?:command-|local-command-|system-reminder|task-notification|teammate-message|bash-|ide_))/;
/** A slash command that the agent is to carry out. Those that the host answers itself start with their name. */
const SLASH_COMMAND =
  /^<command-message>.*\n *<command-name>(.*)<\/command-name>(?:\s*<command-args>([\s\S]*)<\/command-args>)?/;
/** What the user runs with `!`, and what it prints. */
const USERS_COMMAND = /^<bash-input>([\s\S]*)<\/bash-input>/;

function readUserText(log: Log, jobs: ClaudeJobs, text: string): void {
  const [, name, args = ""] = SLASH_COMMAND.exec(text) ?? [];
  const command = USERS_COMMAND.exec(text)?.[1];
  if (name) log.say("user", `${name} ${args}`);
  else if (command) log.call("!", "bash", { command });
  else if (text.startsWith("<bash-stdout>")) log.result("!", text.replace(/<\/?bash-std\w+>/g, "\n"));
  else if (!NOT_THE_USER.test(text)) log.say("user", text);
  else {
    jobs.notice(text);
    log.say("notice", text);
  }
}

function readTurn(log: Log, jobs: ClaudeJobs, row: Fields): void {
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
    if (replayed) continue;
    if (readContentBlock(log, block)) jobs.result(block.tool_use_id, textOf(block.content));
    else if (synthetic) {
      jobs.notice(text);
      log.say("notice", text);
    } else if (row.type === "user") readUserText(log, jobs, text);
    else log.say("agent", text);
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

function openSession(log: Log): (row: Fields) => void {
  const jobs = new ClaudeJobs(log);
  return (row) => {
    log.place(row.sessionId ?? row.session_id, row.cwd);
    if (log.repeats(row.uuid)) return;
    const isTurn = row.type === "user" || row.type === "assistant";
    const [attachment, data] = [fields(row.attachment), fields(row.data)];
    log.time(row.timestamp);
    log.record = string(fields(row.forkedFrom).messageUuid ?? row.uuid);
    log.subagent =
      row.isSidechain === true ||
      typeof row.parent_tool_use_id === "string" ||
      data.type === "agent_progress";
    const parent = string(row.parentUuid);
    // A call's result may come late, and does not take the conversation back to its turn.
    const isResult = records(fields(row.message).content).some(({ type }) => type === "tool_result");
    if (isTurn && !log.subagent && !isResult) log.branches.resume(parent);
    if (isTurn) readTurn(log, jobs, row);
    else if (row.type === "result") readResult(log, row);
    else if (row.subtype === "compact_boundary") log.say("notice", "The conversation was compacted.");
    else if (row.subtype === "task_notification") jobs.notification(row);
    else if (attachment.type === "queued_command") readUserText(log, jobs, textOf(attachment.prompt));
    else if (data.type === "agent_progress") readTurn(log, jobs, fields(data.message));
    // A row that holds a prompt has started a turn of its own.
    log.branches.add(string(row.uuid), (isTurn && !isResult) || attachment.prompt ? "" : parent);
  };
}

/** Saved sessions, and the output of `--output-format stream-json` or `json`. */
export const claudeCode: RecordFormat = {
  name: "claude-code",
  recognises: (row) =>
    ((row.type === "user" || row.type === "assistant") && isFields(row.message)) ||
    ((row.type === "system" || row.type === "result") && typeof row.subtype === "string") ||
    (typeof row.type === "string" && typeof (row.sessionId ?? row.leafUuid) === "string"),
  open: openSession,
};
