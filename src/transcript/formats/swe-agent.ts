import { type Fields, fields, records, string, textOf, tryJson } from "../fields.js";
import type { RecordFormat } from "../format.js";
import type { Log } from "../log.js";
import { readRunInfo } from "./mini-swe-agent.js";

const VIEWER = /^(?:open|goto|scroll_up|scroll_down|search_dir|search_file|find_file|filemap|submit)$/;
const REFUSED = /^(?:Your proposed edit has introduced|No replacement was performed|Error\b)/;

/** SWE-agent's own tools are written as shell commands. */
function readAction(log: Log, step: Fields): void {
  const action = string(step.action).trim();
  const output = string(step.observation);
  const [tool = "", first = "", second = ""] = action.split(/\s+/, 3);
  const state = fields(typeof step.state === "string" ? tryJson(step.state) : step.state);
  log.place(undefined, state.working_dir);
  if (tool === "") return;
  if (tool === "str_replace_editor") log.call("", tool, { command: first, path: second, content: action });
  else if (tool === "create") log.call("", "edit", { path: first });
  else if (tool === "edit" || tool === "insert")
    log.call("", "edit", { path: state.open_file, content: action });
  else log.call("", VIEWER.test(tool) ? tool : "bash", { command: action });
  log.result("", output, log.last?.kind === "edit" && REFUSED.test(output) ? "failed" : "unknown");
}

/** A `.traj` file. */
export const sweAgent: RecordFormat = {
  name: "swe-agent",
  recognises: (document) =>
    Array.isArray(document.trajectory) &&
    ("history" in document || "action" in fields(document.trajectory[0])),
  open: (log) => (document) => {
    const task = records(document.history).find((message) => message.role === "user" && !message.is_demo);
    log.say("user", textOf(task?.content));
    for (const step of records(document.trajectory)) {
      log.say("agent", string(step.thought));
      readAction(log, step);
    }
    readRunInfo(log, document.info);
  },
};
