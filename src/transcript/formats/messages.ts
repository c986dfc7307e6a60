import { count, type Fields, fields, records, string, textOf } from "../fields.js";
import type { RecordFormat } from "../format.js";
import type { Log } from "../log.js";

const ROLE = /^(?:system|developer|user|human|assistant|ai|model|tool|function)$/;

/** An item of OpenAI's Responses API that is not a message. True if it was one. */
export function readResponseItem(log: Log, item: Fields): boolean {
  const type = string(item.type);
  if (type === "reasoning") log.say("thought", textOf(item.summary) || textOf(item.content));
  else if (type === "local_shell_call") log.call(item.call_id, "shell", item.action);
  else if (type.endsWith("_call")) {
    log.call(item.call_id, item.name ?? type.slice(0, -5), item.arguments ?? item.input ?? item.action);
  } else if (type.endsWith("_call_output")) {
    log.result(item.call_id, textOf(fields(item.output).content ?? item.output));
  } else return false;
  return true;
}

/** A block of Anthropic's Messages API that is not text. True if it was one. */
export function readContentBlock(log: Log, block: Fields): boolean {
  if (block.type === "thinking") log.say("thought", string(block.thinking));
  else if (block.type === "tool_use") log.call(block.id, block.name, block.input);
  else if (block.type === "tool_result") {
    log.result(
      block.tool_use_id,
      textOf(block.content),
      block.is_error === true ? "failed" : "unknown",
      "ok",
    );
  } else return false;
  return true;
}

export function spendAnthropic(log: Log, { id, usage }: Fields): void {
  if (!usage) return;
  const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens } = fields(usage);
  log.spend(
    id,
    count(input_tokens) + count(cache_read_input_tokens) + count(cache_creation_input_tokens),
    output_tokens,
  );
}

/** One message in OpenAI's or Anthropic's form. */
export function readMessage(log: Log, message: Fields): void {
  const { role, content } = message;
  if (role === undefined && readResponseItem(log, message)) return;
  if (role === "system" || role === "developer") return;
  if (role === "tool" || role === "function") {
    log.result(message.tool_call_id, textOf(content));
    return;
  }
  const kind = role === "user" || role === "human" ? "user" : "agent";
  log.say("thought", string(message.reasoning_content));
  if (typeof content === "string") log.say(kind, content);
  for (const block of records(content)) {
    if (!readContentBlock(log, block)) log.say(kind, string(block.text));
    else if (log.transcript.format === "openai") log.transcript.format = "anthropic";
  }
  for (const call of records(message.tool_calls ?? [message.function_call])) {
    const target = fields(call.function ?? call);
    log.call(call.id, target.name, target.arguments ?? target.args);
  }
}

function messagesOf(record: Fields): Fields[] {
  if (record.role !== undefined) return [record];
  const choices = records(record.choices).map((choice) => choice.message);
  const listed = records(record.messages ?? record.output ?? record.input ?? choices.slice(0, 1));
  return listed.length > 0 ? listed : [record];
}

/** Lists of OpenAI or Anthropic messages: bare, under `messages`, one on each line, or as an API's reply. */
export const messageList: RecordFormat = {
  name: "openai",
  recognises: (record) =>
    messagesOf(record).some(
      (message) => ROLE.test(string(message.role)) && ("content" in message || "tool_calls" in message),
    ),
  open: (log) => (record) => {
    if (record.system !== undefined || "stop_reason" in record) log.transcript.format = "anthropic";
    for (const message of messagesOf(record)) readMessage(log, message);
  },
};
