import { statusOfExit } from "../calls.js";
import type { CallStatus } from "../events.js";
import { count, type Fields, fields, records, string, textOf } from "../fields.js";
import type { RecordFormat } from "../format.js";
import type { Log } from "../log.js";

const STATUS: Readonly<Record<string, CallStatus>> = {
  completed: "ok",
  failed: "failed",
  declined: "failed",
};

/** Codex reports a command both when it starts and when it ends, under one id. */
export function readCommand(log: Log, id: unknown, item: Fields): void {
  if (!log.callOf(id)) log.call(id, "shell", { command: item.command });
  const output = string(item.aggregated_output) || string(item.stdout) + string(item.stderr);
  const status = statusOfExit(item.exit_code);
  if (output || status !== "unknown") log.result(id, output, status);
}

export function readFileChange(log: Log, id: unknown, item: Fields): void {
  const { changes } = item;
  const paths = Array.isArray(changes)
    ? records(changes).map(({ path }) => path)
    : Object.keys(fields(changes));
  if (!log.callOf(id)) log.call(id, "apply_patch", { paths });
  const status =
    typeof item.success === "boolean" ? statusOfExit(item.success ? 0 : 1) : STATUS[string(item.status)];
  log.result(id, string(item.stdout) + string(item.stderr), status);
}

export function setCodexUsage(log: Log, usage: unknown): void {
  // The figures are running totals, so each replaces the last.
  if (usage) log.spend("total", count(fields(usage).input_tokens), fields(usage).output_tokens);
}

function readItem(log: Log, id: string, item: Fields, completed: boolean): void {
  const type = item.type ?? item.item_type;
  if (type === "command_execution") readCommand(log, id, item);
  else if (type === "file_change") readFileChange(log, id, item);
  else if (!completed) return;
  else if (type === "agent_message" || type === "assistant_message") log.say("agent", string(item.text));
  else if (type === "reasoning") log.say("thought", string(item.text));
  else if (type === "error") log.say("notice", string(item.message));
  else {
    log.call(id, item.tool ?? type, item.arguments ?? { query: item.query, items: item.items });
    log.result(id, textOf(fields(item.result).content), STATUS[string(item.status)]);
  }
}

/** The output of `codex exec --json`. */
export const codexExec: RecordFormat = {
  name: "codex",
  recognises: (row) =>
    /^(?:thread\.started|turn\.(?:started|completed|failed)|item\.(?:started|completed))$/.test(
      string(row.type),
    ),
  open(log) {
    // Item ids start again in each turn.
    let turn = 0;
    return (row) => {
      const item = fields(row.item);
      log.place(row.thread_id);
      if (row.type === "turn.started") turn++;
      else if (row.type === "turn.completed") setCodexUsage(log, row.usage);
      else if (row.type === "turn.failed") log.fail(string(fields(row.error).message));
      else if (row.type === "error") log.say("notice", string(row.message));
      else if (row.item) {
        const id = string(item.id) || `at ${log.last?.step}`;
        readItem(log, `${turn} ${id}`, item, row.type === "item.completed");
      }
    };
  },
};
