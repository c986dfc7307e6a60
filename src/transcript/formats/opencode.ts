import { statusOfExit } from "../calls.js";
import { count, type Fields, fields, isFields, records, string } from "../fields.js";
import type { RecordFormat } from "../format.js";
import type { Log } from "../log.js";

function readPart(log: Log, part: Fields, role: unknown): void {
  const state = fields(part.state);
  const text = string(part.text);
  if (part.type === "tool" && state.status !== "pending") {
    if (!log.callOf(part.callID)) log.call(part.callID, part.tool, state.input);
    const status = state.status === "error" ? "failed" : statusOfExit(fields(state.metadata).exit);
    log.result(part.callID, string(state.output ?? state.error), status);
  } else if (part.type === "step-finish") {
    const { input, output, cache } = fields(part.tokens);
    log.spend(part.id, count(input) + count(fields(cache).read) + count(fields(cache).write), output);
  } else if (text) {
    const kind =
      part.type === "reasoning" ? "thought" : part.synthetic ? "notice" : role === "user" ? "user" : "agent";
    const { last } = log;
    // The server sends a part again each time it grows.
    if (!log.repeats(part.id)) log.say(kind, text);
    else if (last?.kind === kind && text.trimStart().startsWith(last.text))
      log.sayMore(kind, text.trimStart().slice(last.text.length));
    else if (last?.kind !== kind && !log.repeats(part.id, `${text.length}`)) log.say(kind, text);
    log.repeats(part.id, `${text.length}`);
  }
}

function readError(log: Log, error: unknown): void {
  if (error) log.fail(string(fields(fields(error).data).message ?? fields(error).name));
}

/** `opencode export`, `opencode run --format json`, and the events of its server. */
export const openCode: RecordFormat = {
  name: "opencode",
  recognises: (row) =>
    (typeof row.type === "string" &&
      typeof (row.sessionID ?? fields(row.properties).sessionID) === "string") ||
    (/^message\.(?:part\.)?updated$/.test(string(row.type)) && isFields(row.properties)) ||
    (isFields(row.info) && Array.isArray(row.parts ?? records(row.messages)[0]?.parts)),
  open(log) {
    let userMessage: unknown;
    return (row) => {
      const event = fields(row.properties ?? row);
      const info = fields(event.info);
      log.time(row.timestamp);
      log.place(event.sessionID ?? info.id, info.directory);
      if (info.role === "user") userMessage = info.id;
      const part = fields(event.part);
      readPart(log, part, userMessage && part.messageID === userMessage ? "user" : "assistant");
      readError(log, event.error);
      for (const message of records(row.messages ?? (row.parts ? [row] : []))) {
        const { role, time, error } = fields(message.info);
        log.time(fields(time).created);
        for (const item of records(message.parts)) readPart(log, item, role);
        readError(log, error);
      }
    };
  },
};
