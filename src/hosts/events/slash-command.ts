import { describeError } from "../../platform/errors.js";
import { packagePath } from "../../platform/paths.js";
import { runProcess } from "../../platform/process.js";
import { withStore } from "../../platform/store/open.js";
import { HOSTS } from "../adapters/index.js";
import { GATE_ACTIONS, gateText, operateGate } from "../gate.js";
import type { HookAnswer } from "../hook-event.js";
import { HOST_DEADLINE_MS } from "../host.js";
import { RESULT_OPENING } from "../slash-syntax.js";
import { type Call, taskOfConversation } from "../turn/turn.js";
import { allow } from "./allow.js";

const USAGE = `/confidence check [TASK]             look for trouble in a task (default: your last prompt)
/confidence verify [--base REF]      check the work now
/confidence allow KIND[:PATH]...     excuse a finding in this conversation's open work
/confidence thresholds               show the thresholds
/confidence set-threshold LEVEL N    change one
/confidence gate [${GATE_ACTIONS.join("|")}]`;
/** Hosts put longer context in a file, where the agent may not look. */
const MAX_RESULT_BYTES = 8000;

/** Quotes keep a path with a space in it whole. */
function wordsOf(text: string): string[] {
  return (text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
}

/** What a command allows: each word of `allow`, and each `--allow` of `verify`. */
function grantsIn(name: string, words: readonly string[]): string[] {
  if (name === "allow") return [...words];
  return words.flatMap((word, at) => {
    if (name !== "verify") return [];
    if (word === "--allow") return words[at + 1] ?? "";
    return word.startsWith("--allow=") ? word.slice("--allow=".length) : [];
  });
}

/** The hook's environment without what marks an agent's process, since this is the user's own command. */
function usersEnvironment(): NodeJS.ProcessEnv {
  const marks = ["CREDENCE_DRIVEN", ...HOSTS.flatMap(({ marks }) => marks?.flag ?? [])];
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !marks.includes(name)));
}

/** The CLI's arguments for a command. The user's words are passed as they are, never through a shell. */
function argumentsFor({ conversation }: Call, name: string, rest: string): string[] | undefined {
  const words = wordsOf(rest);
  const task =
    name === "check"
      ? rest.replace(/^(["'“])([\s\S]*)["'”]$/, "$2") || conversation.prompts.at(-1)
      : taskOfConversation(conversation);
  if (name === "check") return task ? [name, "--", task] : undefined;
  const allowed = conversation.allowed.map((grant) => `--allow=${grant}`);
  if (name === "verify")
    return [name, ...(task ? [`--task=${task.slice(-20_000)}`] : []), ...allowed, ...words];
  return name === "thresholds" || name === "set-threshold" ? [name, ...words] : undefined;
}

async function run(call: Call, name: string, rest: string): Promise<string> {
  const action = name === "gate" && GATE_ACTIONS.find((known) => known === (rest || "status"));
  if (action)
    return gateText(await withStore((db) => operateGate(db, call.trust, action, call.conversation)));
  const args = argumentsFor(call, name, rest);
  if (!args) return USAGE;
  const result = await runProcess([process.execPath, packagePath("dist/credence.cjs"), ...args], {
    cwd: call.repository.root,
    env: { ...(name === "verify" ? usersEnvironment() : process.env), NO_COLOR: "1" },
    timeoutMs: HOST_DEADLINE_MS - 60_000 - process.uptime() * 1000,
    maxOutputBytes: MAX_RESULT_BYTES,
  });
  return result.kind === "exited"
    ? (result.stdout || result.stderr).trim()
    : `credence ${name} did not finish. Run it in a terminal.`;
}

/**
 * The prompt hook runs `/confidence` itself. That works inside a host's sandbox, needs no permission, and
 * shows that it was the user who asked.
 */
export async function answerSlashCommand(call: Call, command: string): Promise<HookAnswer> {
  const name = command.split(/\s/, 1)[0] ?? "";
  const rest = command.slice(name.length).trim();
  const grants = grantsIn(name, wordsOf(rest));
  // Where a host cannot hand the agent a result, the agent runs the command. The gate it may not touch.
  const runs =
    name === "allow" ? grants.length === 0 : name === "gate" || !call.host.drops?.includes("context");
  const lines: string[] = [];
  try {
    if (grants.length > 0) lines.push(await allow(call, grants));
    if (runs) lines.unshift(await run(call, name, rest));
  } catch (error) {
    lines.push(describeError(error).message);
  }
  if (lines.length === 0) return {};
  const result = lines.join("\n\n");
  return { context: `${RESULT_OPENING} (the command has run; show this to the user as it is):\n\n${result}` };
}
