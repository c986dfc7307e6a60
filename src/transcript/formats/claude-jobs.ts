// Claude Code tells of a command's end, or of its whole output, apart from the command's own result.
import { statusOfExit } from "../calls.js";
import type { CommandEvent } from "../events.js";
import { type Fields, string } from "../fields.js";
import type { Log } from "../log.js";
import { Recent } from "../recent.js";

const STARTED =
  /^Command [^\n]{0,80}background[^\n]{0,20}\bID: (\w+)(?:\W+Output is being written to: (.+?\.output))?/;
const SAVED = /^(?:<persisted-output>\n)?Output too large.*saved to: (.+)/;
const LOST_ITS_END = /\[\d+ (?:lines|characters) truncated\][ .]*$/;
const LOST_ITS_MIDDLE = /\[(\d+) characters truncated\]/;
/** The output of a command that failed stops here with no mark, and may then lose its middle too. */
const OUTPUT_LIMIT = 30_000;

function tag(text: string, name: string): string {
  const [start, end] = [text.indexOf(`<${name}>`), text.lastIndexOf(`</${name}>`)];
  return start === -1 || end === -1 ? "" : text.slice(start + name.length + 2, end).trim();
}

export class ClaudeJobs {
  private readonly started = new Recent<CommandEvent>(500);

  constructor(private readonly log: Log) {}

  /** Takes a tool's result, which the log has already been given. */
  result(id: unknown, text: string): void {
    const call = this.log.callOf(id);
    if (call?.kind === "command") this.commandResult(call, text);
    if (call?.kind !== "tool" || !/^(?:Bash|Task)Output$/.test(call.name)) return;
    const job = this.started.get(tag(text, "task_id") || (call.input.split(" ")[0] ?? ""));
    if (!job) return;
    const news = [tag(text, "stdout"), tag(text, "stderr")].filter(Boolean);
    this.log.setOutput(job, tag(text, "output") || [job.output, ...news].join("\n"));
    this.end(job, tag(text, "status"), tag(text, "exit_code"));
  }

  /** Takes a message of the host's, which may say that jobs have ended. */
  notice(text: string): void {
    for (const part of text.split("<task-notification>").slice(1))
      this.notification({
        task_id: tag(part, "task-id"),
        status: tag(part, "status"),
        summary: tag(part, "summary"),
      });
  }

  notification({ task_id, status, summary }: Fields): void {
    const job = this.started.get(string(task_id));
    if (job) this.end(job, string(status), /exit code (\d+)\)?$/.exec(string(summary))?.[1] ?? "");
  }

  private commandResult(call: CommandEvent, text: string): void {
    const [, job, file] = STARTED.exec(text) ?? [];
    if (job) {
      this.started.set(job, call);
      Object.assign(call, { status: "unknown", output: "", outputFile: file, endedAfter: null });
      return;
    }
    const saved = SAVED.exec(text)?.[1];
    const size = text.length + Number(LOST_ITS_MIDDLE.exec(text)?.[1] ?? 0);
    const isFull = call.status === "failed" && Math.abs(size - OUTPUT_LIMIT) < 100;
    if (saved) call.outputFile = saved;
    if (saved || isFull || LOST_ITS_END.test(text.slice(-60))) call.cutOff = true;
  }

  private end(job: CommandEvent, status: string, code: string): void {
    if (status !== "completed" && status !== "failed") return;
    job.status = statusOfExit(code ? Number(code) : Number(status === "failed"));
    job.endedAfter ??= this.log.last?.step ?? 0;
  }
}
