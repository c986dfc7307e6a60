// In code mode Codex calls its tools from a script, and a rollout may hold nothing but that script.
import { type Fields, records, string, textOf, tryJson } from "../fields.js";
import type { Log } from "../log.js";

const LITERAL = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\x60[^\x60]*\x60`;
const CALL = new RegExp(
  String.raw`\b(?:cmd|command)["']?\s*:\s*(${LITERAL})|\*\*\* (?:Add|Update|Delete) File: ([^\n\\"'\x60]+)`,
  "g",
);
const HEADER = /^Script (?:completed|failed).*\n(?:Wall time.*\n)?(?:Output:\n)?/;
const MAX_SCRIPT = 200_000;

/** The commands and patches that a script spells out, with the results that it printed for them. */
export function readScript(log: Log, script: string, output: Fields["output"]): void {
  const calls = /\btools\./.test(script) ? [...script.slice(0, MAX_SCRIPT).matchAll(CALL)] : [];
  const printed = textOf(output).replace(HEADER, "").trim();
  const envelopes = printed
    .split("\n")
    .filter((line) => records([tryJson(line)]).some((row) => "output" in row));
  const commands = calls.filter(([, command]) => command).length;
  // A result that cannot be paired with its command is left out.
  const results = envelopes.length === commands ? envelopes : commands === 1 ? [printed] : [];
  for (const [, command, path] of calls) {
    if (command) log.call("", "shell", { command: string(tryJson(command)) || command.slice(1, -1) });
    else log.call("", "apply_patch", { paths: [path] });
    log.result("", command ? (results.shift() ?? "") : "");
  }
}
