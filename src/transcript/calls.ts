import type { CallEvent, CallStatus } from "./events.js";
import { clip, type Fields, fields, isFields, records, string, tryJson } from "./fields.js";

const SHELL_TOOL =
  /^(?:bash|shell|sh|terminal|exec|run|cmd|execute|powershell|(?:bash|shell|exec|execute|run|local|container|terminal)[_.-]?(?:in_)?(?:bash|shell|terminal|run|exec|execute|command|cmd|commands)(?:_command|_cmd)?)$/;
const EDIT_TOOL =
  /^(?:(?:multi_?|notebook_?|file_?|text_?)?(?:edit|write|create|replace|insert|delete|patch)(?:_?(?:to_|in_|string_in_)?file|_content)?|apply_?(?:patch|diff)|search_?replace|str_replace\w*|(?:file|text)_editor|editor)$/;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const WRAPPED = /^(?:\S*\/)?(?:ba|z|da)?sh$/;

/** A tool's arguments, which hosts give as an object, as JSON text, or as JSON text under `input`. */
export function argumentsOf(input: unknown): Fields {
  const given = typeof input === "string" ? (tryJson(input) ?? { input }) : input;
  const inner = string(fields(given).input);
  if (!inner.startsWith('{"')) return fields(given);
  const path = inner.match(/"(?:file_?[pP]ath|path)": ?"([^"]+)"/)?.[1];
  return fields(tryJson(inner) ?? { path, input: inner });
}

function commandOf(args: Fields): string {
  const given = args.command ?? args.cmd ?? args.keystrokes ?? args.commands ?? args.script ?? args.input;
  if (!Array.isArray(given)) return string(given);
  const argv = given.map(string);
  if (argv.length === 3 && WRAPPED.test(argv[0] ?? "")) return argv[2] ?? "";
  return argv
    .map((word) => (/^[\w./=:@%+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}

/** Sorts a tool call by what it does, whatever its host calls the tool. */
export function describeCall(tool: string, args: Fields): CallEvent {
  const name = tool.toLowerCase().replace(/^(?:functions\.|mcp__.+__|developer__)/, "");
  const pending = { output: "", status: "unknown" } as const;
  const command = SHELL_TOOL.test(name) ? commandOf(args) : "";
  const isPatch = /^\s*apply_?patch\b/.test(command);
  if (command && !isPatch) return { kind: "command", command: clip(command.trim(), 6000, 2000), ...pending };
  if ((isPatch || EDIT_TOOL.test(name)) && args.command !== "view") {
    const written =
      command ||
      string(args.new_string ?? args.newString ?? args.new_str ?? args.content ?? args.file_text) ||
      string(args.patch ?? args.patchText ?? args.input ?? args.diff ?? records(args.edits)[0]?.new_string);
    const path = string(
      args.file_path ?? args.filePath ?? args.path ?? args.notebook_path ?? args.target_file,
    );
    const paths = path ? [path] : Array.from(written.matchAll(PATCHED_FILE), (match) => match[1] ?? "");
    const changed = Array.isArray(args.paths) ? args.paths.map(string) : paths;
    return { kind: "edit", paths: changed.slice(0, 200), text: clip(written, 600), ...pending };
  }
  const shown = Object.values(args).filter((value) => typeof value === "string" || typeof value === "number");
  return { kind: "tool", name: clip(tool, 80), input: clip(shown.join(" "), 200), ...pending };
}

/** The steps of a to-do list, in the shapes that hosts use. Empty for other arguments. */
export function planOf(args: Fields): string[] {
  return records(args.todos ?? args.plan ?? args.items ?? args.entries ?? args.task_list)
    .slice(0, 200)
    .map((item) => {
      const done = item.completed === true || /^(?:completed|done|cancelled)$/.test(string(item.status));
      const text = string(item.content ?? item.step ?? item.text ?? item.description ?? item.title);
      return `[${done ? "x" : " "}] ${clip(text, 500)}`;
    });
}

const EXIT_AT_START =
  /^(?:Chunk ID.*\n)?(?:Wall time.*\n)?(?:Process exited with code |(?:Error: )?Exit code:? |\(exit code |<returncode>)(-?\d+)(?:\)|<\/returncode>)?\s*(?:Wall time.*\n)?(?:Original token count.*\n)?(?:Output:\n|<output>\n?)?/;
const EXIT_AT_END = /^(?:Exit Code: |\[(?:The command completed|Command finished) with exit code )(-?\d+)/im;

/** A command that timed out or was killed has no result. */
const STOPPED: readonly number[] = [-1, 124, 130, 137, 143];

export function statusOfExit(code: unknown): CallStatus {
  if (typeof code !== "number" || STOPPED.includes(code)) return "unknown";
  return code === 0 ? "ok" : "failed";
}

/** Takes a command's result out of the envelope that its host put it in. */
export function unwrapOutput(raw: string): { output: string; status: CallStatus } {
  const envelope = /^\{\s*"(?:stdout|output|returncode|exit_?[cC]ode|chunk_id)"/.test(raw) && tryJson(raw);
  if (isFields(envelope)) {
    const { stdout, output, stderr, exitCode, exit_code, returncode, metadata } = envelope;
    const code = exitCode ?? exit_code ?? returncode ?? fields(metadata).exit_code;
    const text = [string(stdout ?? output), string(stderr)].filter(Boolean).join("\n");
    if (code !== undefined || text) return { output: text, status: statusOfExit(code) };
  }
  const start = EXIT_AT_START.exec(raw);
  if (start) return { output: raw.slice(start[0].length), status: statusOfExit(Number(start[1])) };
  const end = EXIT_AT_END.exec(raw.slice(-300));
  return { output: raw, status: statusOfExit(end ? Number(end[1]) : undefined) };
}

const SHOWS_FILES = /^(?:cd \S+ && )?(?:cat|sed|nl|rg|grep|ls|find|git (?:diff|show|log|grep)) /;

/** The start and the end of a command's output. A run keeps far more than a listing, so that its tests can be counted. */
export function keptOutput(command: string, output: string): string {
  return SHOWS_FILES.test(command) ? clip(output, 500, 2000) : clip(output, 10_000, 20_000);
}
