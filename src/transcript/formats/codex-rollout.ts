import { argumentsOf } from "../calls.js";
import type { TranscriptEvent } from "../events.js";
import { count, type Fields, fields, isFields, string, textOf } from "../fields.js";
import type { RecordFormat } from "../format.js";
import type { Log } from "../log.js";
import { readCommand, readFileChange, setCodexUsage } from "./codex-exec.js";
import { readScript } from "./codex-script.js";
import { readResponseItem } from "./messages.js";

const INJECTED =
  /^\s*(?:<(?:environment_context|user_instructions|hook_prompt|turn_aborted|skill|permissions)\b|# AGENTS\.md)/;
const STILL_RUNNING = /^Process running with session ID (\d+)$/m;

/** A rollout tells most things twice: as what the model saw (items), and as what the user saw (events). */
function openRollout(log: Log): (row: Fields) => void {
  let untyped: TranscriptEvent[] = [];
  const sessions = new Map<string, unknown>();
  const polls = new Map<unknown, unknown>();
  /** The script that is running, until an event shows that its calls are recorded one by one. */
  let script: { id: unknown; code: string } | undefined;
  let origin = "";

  function sayOnce(kind: "user" | "agent" | "notice", text: string): void {
    const { last } = log;
    if (last?.kind !== kind || last.text !== text.trim()) log.say(kind, text);
  }

  /** What the user really typed shows which of the items before it were the host's own. */
  function typed(text: string): void {
    for (const event of untyped)
      if (event.kind === "user" && event.text !== text.trim()) event.kind = "notice";
    untyped = [];
    sayOnce("user", text);
  }

  function readOutput(item: Fields): void {
    const id = polls.get(item.call_id) ?? item.call_id;
    polls.delete(item.call_id);
    if (script && script.id === id && !textOf(item.output).startsWith("Script running")) {
      readScript(log, script.code, item.output);
      script = undefined;
    }
    const session = STILL_RUNNING.exec(string(item.output).slice(0, 200))?.[1];
    if (session) sessions.set(String(Number(session)), id);
    readResponseItem(log, { ...item, call_id: id });
  }

  function readItem(item: Fields): void {
    const text = item.type === "message" ? textOf(item.content) : "";
    if (item.role === "user" && !INJECTED.test(text)) {
      sayOnce("user", text);
      if (log.last) untyped = [...untyped.slice(-5), log.last];
      return;
    }
    if (item.role === "assistant" || item.call_id) untyped = [];
    if (item.role === "assistant") sayOnce("agent", text);
    else if (string(item.type).endsWith("_output")) readOutput(item);
    else if (item.name === "write_stdin") {
      // The end of a slow command arrives as the answer to a poll.
      polls.set(item.call_id, sessions.get(String(argumentsOf(item.arguments).session_id)));
    } else if (item.name === "exec") {
      script = { id: item.call_id, code: string(item.input) };
      log.call(item.call_id, "script", { code: item.input });
    } else if (item.name === "wait" && script) polls.set(item.call_id, script.id);
    else if (!log.repeats(item.call_id) && !log.callOf(item.call_id)) readResponseItem(log, item);
  }

  function readEvent(event: Fields): void {
    const id = event.call_id ?? event.id;
    switch (event.type) {
      case "user_message":
      case "UserMessage":
        typed(textOf(event.message ?? event.content));
        break;
      case "agent_message":
      case "AgentMessage":
        sayOnce("agent", textOf(event.message ?? event.content));
        break;
      case "exec_command_begin":
      case "exec_command_end":
      case "CommandExecution":
        script = undefined;
        readCommand(log, id, event);
        break;
      case "patch_apply_begin":
      case "patch_apply_end":
      case "FileChange":
        script = undefined;
        readFileChange(log, id, event);
        break;
      case "HookPrompt":
        log.say("notice", textOf(event.fragments));
        break;
      case "thread_rolled_back":
        log.branches.undo(count(event.num_turns));
        break;
      case "token_count":
        setCodexUsage(log, fields(event.info).total_token_usage);
        break;
      case "turn_aborted":
      case "error":
        log.fail(string(event.message) || `The turn was stopped (${string(event.reason)}).`);
    }
  }

  return (row) => {
    const payload = fields(row.payload ?? row.msg);
    log.time(row.timestamp);
    // A fork repeats its parent's rows, headers included, with no ids and at new times.
    if (row.type === "session_meta") origin = string(payload.forked_from_id ?? payload.id);
    log.record = origin && `${origin} ${log.last?.step}`;
    if (row.type === "session_meta" || row.type === "turn_context") log.place(payload.id, payload.cwd);
    else if (row.type === "compacted") log.say("notice", "The conversation was compacted.");
    else if (row.type === "response_item") readItem(payload);
    else if (row.type === "event_msg" || row.msg)
      readEvent(payload.type === "item_completed" ? fields(payload.item) : payload);
    else if ("instructions" in row) log.place(row.id);
    else if (!row.payload) readItem(row);
  };
}

/** Saved sessions. The oldest have bare items after a header, and the first `exec --json` had `msg` events. */
export const codexRollout: RecordFormat = {
  name: "codex",
  recognises: (row) =>
    (isFields(row.payload) &&
      /^(?:session_meta|response_item|event_msg|turn_context)$/.test(string(row.type))) ||
    row.record_type === "state" ||
    ("instructions" in row && typeof row.id === "string" && typeof row.timestamp === "string") ||
    /^(?:task_started|agent_message|exec_command_begin)$/.test(string(fields(row.msg).type)),
  open: openRollout,
};
