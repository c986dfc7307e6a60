import { count, type Fields, fields, isFields, records, string, textOf } from "../fields.js";
import type { RecordFormat } from "../format.js";
import type { Log } from "../log.js";

function readToolCall(log: Log, call: Fields): void {
  if (!log.repeats(call.id)) log.call(call.id, call.name, call.args);
  const response = fields(fields(records(call.result)[0]?.functionResponse).response);
  const text = string(response.output ?? response.error) || string(call.resultDisplay);
  const output = text
    .replace(/^<untrusted_context>\n|\n<\/untrusted_context>$/g, "")
    .replace(/^Output: /, "");
  // A command that failed is still a "success", with its exit code only in the text.
  if (call.status === "success")
    log.result(call.id, output, "unknown", response.output === undefined ? "unknown" : "ok");
  else if (call.status === "error") log.result(call.id, output, "failed");
}

/** A row comes again each time one of its tools moves on. */
function readMessage(log: Log, message: Fields): void {
  const text = textOf(message.content);
  log.time(message.timestamp);
  // Rewinding to a prompt takes that prompt back too, so it is listed under the turn before it.
  if (message.type === "user") log.branches.add(string(message.id));
  for (const [index, thought] of records(message.thoughts).entries()) {
    if (!log.repeats(message.id, `thought ${index}`)) log.say("thought", string(thought.description));
  }
  if (text && !log.repeats(message.id, `${text.length}`)) {
    if (message.type === "gemini" || message.type === "model") log.say("agent", text);
    else if (message.type === "error") log.fail(text);
    else log.say(message.type === "user" && !text.startsWith("<session_context>") ? "user" : "notice", text);
  }
  for (const call of records(message.toolCalls)) readToolCall(log, call);
  if (message.tokens)
    log.spend(message.id, count(fields(message.tokens).input), fields(message.tokens).output);
}

/** Saved sessions: one document in older versions, JSON Lines in newer ones. */
export const geminiSession: RecordFormat = {
  name: "gemini-cli",
  recognises: (row) =>
    ("projectHash" in row && "sessionId" in row) ||
    [row, ...records(row.messages)].some(({ type }) => type === "gemini"),
  open: (log) => (row) => {
    log.place(row.sessionId);
    log.branches.resume(string(row.$rewindTo));
    const messages = row.type ? [row] : records(row.messages ?? fields(row.$set).messages);
    for (const message of messages) readMessage(log, message);
  },
};

/** The output of `-o stream-json` or `-o json`. It holds no exit codes. */
export const geminiStream: RecordFormat = {
  name: "gemini-cli",
  recognises: (row) =>
    (row.type === "init" && "session_id" in row) ||
    (row.type === "tool_use" && "tool_name" in row) ||
    (typeof row.response === "string" && isFields(fields(row.stats).models)),
  open: (log) => (row) => {
    log.time(row.timestamp);
    log.place(row.session_id);
    const error = string(fields(row.error).message);
    if (row.type === "message" && row.delta) log.sayMore("agent", string(row.content));
    else if (row.type === "message") log.say(row.role === "user" ? "user" : "agent", string(row.content));
    else if (row.type === "tool_use") log.call(row.tool_id, row.tool_name, row.parameters);
    else if (row.type === "tool_result") {
      log.result(row.tool_id, string(row.output) || error, row.status === "error" ? "failed" : "unknown");
    } else if (row.type === "error") log.say("notice", string(row.message));
    else if (row.error) log.fail(error);
    else log.say("agent", string(row.response));
    if (row.type === "result")
      log.spend("", count(fields(row.stats).input_tokens), fields(row.stats).output_tokens);
  },
};
