import { type Fields, fields, records, string, textOf } from "../fields.js";
import type { RecordFormat } from "../format.js";
import type { Log } from "../log.js";
import { readMessage } from "./messages.js";

const ACTION = /```(?:bash|mswea_bash_command)[ \t]*\n/;

/** The exit status and the submitted diff, which SWE-agent writes in the same way. */
export function readRunInfo(log: Log, info: unknown): void {
  const { exit_status, submission } = fields(info);
  if (/^(?:diff|---) /m.test(string(submission))) log.transcript.diff = string(submission);
  if (string(exit_status) && !/^submitted$/i.test(string(exit_status)))
    log.fail(`The run ended with ${exit_status}.`);
}

function readReply(log: Log, message: Fields): boolean {
  const text = textOf(message.content).replace(/^\s*THOUGHT:/, "");
  const action = ACTION.exec(text);
  if (message.tool_calls || !action) {
    readMessage(log, { ...message, content: text });
    return false;
  }
  const body = text.slice(action.index + action[0].length);
  const end = body.lastIndexOf("\n```");
  log.say("agent", text.slice(0, action.index));
  log.call("", "bash", { command: end === -1 ? body : body.slice(0, end) });
  return true;
}

/** The model's command is a fenced block in its reply, and the result comes back as the user's message. */
export const miniSweAgent: RecordFormat = {
  name: "mini-swe-agent",
  recognises: (record) =>
    string(record.trajectory_format).startsWith("mini-swe-agent") ||
    records(record.messages ?? [record]).some(
      ({ role, content }) => role === "user" && textOf(content).startsWith("<returncode>"),
    ),
  open(log) {
    let started = false;
    let awaitingResult = false;
    return (record) => {
      for (const message of records(record.messages ?? [record])) {
        const text = textOf(message.content);
        if (message.role === "assistant") {
          awaitingResult = readReply(log, message);
          started = true;
        } else if (message.role === "user" && started) {
          if (awaitingResult) log.result("", text.replace(/\n?<\/output>$/, ""));
          else log.say("notice", text);
          awaitingResult = false;
        } else if (message.role !== "exit") readMessage(log, message);
      }
      readRunInfo(log, record.info);
    };
  },
};
