import { packagePath } from "../../platform/paths.js";
import { runProcess } from "../../platform/process.js";
import { withStore } from "../../platform/store/open.js";
import { GATE_ACTIONS, gateText, operateGate } from "../gate.js";
import type { HookAnswer } from "../hook-event.js";
import { HOST_DEADLINE_MS } from "../host.js";
import { RESULT_OPENING } from "../slash-syntax.js";
import { type Call, taskOfConversation } from "./turn.js";

const USAGE = `/confidence check [TASK]             look for trouble in a task (default: your last prompt)
/confidence verify [--base REF]      check the work now
/confidence thresholds               show the thresholds
/confidence set-threshold LEVEL N    change one
/confidence gate [${GATE_ACTIONS.join("|")}]`;
/** Hosts put longer context in a file, where the agent may not look. */
const MAX_RESULT_BYTES = 8000;

/** The CLI's arguments for a command. The user's words are passed as they are, never through a shell. */
function argumentsFor({ conversation }: Call, name: string, rest: string): string[] | undefined {
  const words = rest.split(/\s+/).filter(Boolean);
  const task =
    name === "check"
      ? rest.replace(/^(["'“])([\s\S]*)["'”]$/, "$2") || conversation.prompts.at(-1)
      : taskOfConversation(conversation);
  if (name === "check") return task ? [name, "--", task] : undefined;
  if (name === "verify") return [name, ...(task ? [`--task=${task.slice(-20_000)}`] : []), ...words];
  return name === "thresholds" || name === "set-threshold" ? [name, ...words] : undefined;
}

async function run(call: Call, command: string): Promise<string> {
  const name = command.split(/\s/, 1)[0] ?? "";
  const rest = command.slice(name.length).trim();
  const action = name === "gate" && GATE_ACTIONS.find((known) => known === (rest || "status"));
  if (action)
    return gateText(await withStore((db) => operateGate(db, call.trust, action, call.conversation)));
  const args = argumentsFor(call, name, rest);
  if (!args) return USAGE;
  const result = await runProcess([process.execPath, packagePath("dist/credence.cjs"), ...args], {
    cwd: call.repository.root,
    env: { ...process.env, NO_COLOR: "1" },
    timeoutMs: HOST_DEADLINE_MS - 60_000,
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
  // Where a host cannot hand the agent a result, the agent runs the command. The gate it may not touch.
  const canRelay = !call.host.drops?.includes("context");
  if (!canRelay && !command.startsWith("gate")) return {};
  return {
    context: `${RESULT_OPENING} (the command has run; show this to the user as it is):\n\n${await run(call, command)}`,
  };
}
