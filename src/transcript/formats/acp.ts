import { fields, records, string, textOf } from "../fields.js";
import type { RecordFormat } from "../format.js";

const SPEAKERS = new Map([
  ["user_message_chunk", "user"],
  ["agent_message_chunk", "agent"],
  ["agent_thought_chunk", "thought"],
] as const);

/** A log of Agent Client Protocol messages. */
export const acp: RecordFormat = {
  name: "acp",
  recognises: (row) => row.method === "session/update" || row.method === "session/prompt",
  open: (log) => (row) => {
    const params = fields(row.params);
    const update = fields(params.update);
    const type = string(update.sessionUpdate);
    const speaker = SPEAKERS.get(type as never);
    log.place(params.sessionId, params.cwd);
    if (row.method === "session/prompt") log.say("user", textOf(params.prompt));
    else if (speaker) log.sayMore(speaker, textOf(update.content));
    else if (type === "plan") log.call("", "plan", { entries: update.entries });
    else if (type === "tool_call") {
      const input = {
        command: update.title,
        path: records(update.locations)[0]?.path,
        ...fields(update.rawInput),
      };
      log.call(update.toolCallId, update.kind ?? update.title, input);
    }
    if (update.status === "completed" || update.status === "failed") {
      const output = textOf(records(update.content).map((item) => item.content));
      log.result(update.toolCallId, output, update.status === "failed" ? "failed" : "unknown");
    }
  },
};
