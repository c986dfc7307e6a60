import type { HookAnswer, HookEvent, HostName } from "../hosts/hook-event.js";
import { CredenceError } from "../platform/errors.js";

type Payload = Record<string, unknown>;

const KINDS: Readonly<Record<string, HookEvent["kind"]>> = {
  UserPromptSubmit: "prompt",
  BeforeAgent: "prompt",
  beforeSubmitPrompt: "prompt",
  userPromptSubmitted: "prompt",
  afterAgentResponse: "reply",
  Stop: "stop",
  AfterAgent: "stop",
  stop: "stop",
  agentStop: "stop",
};

function text(...values: unknown[]): string | null {
  return values.find((value): value is string => typeof value === "string" && value !== "") ?? null;
}

/** Copilot's payloads do not name their event. */
function kindOf(payload: Payload): HookEvent["kind"] | undefined {
  const name = text(payload.hook_event_name, payload.hookEventName);
  if (name) return Object.hasOwn(KINDS, name) ? KINDS[name] : undefined;
  if (["stopReason", "stop_hook_active", "loop_count"].some((key) => key in payload)) return "stop";
  return "prompt" in payload ? "prompt" : undefined;
}

function parse(input: string): Payload {
  try {
    const payload: unknown = JSON.parse(input);
    if (typeof payload === "object" && payload !== null && !Array.isArray(payload)) return payload as Payload;
  } catch {
    // Reported below, like any other value that is no payload.
  }
  throw new CredenceError(
    "bad-input",
    "The hook expects its host's JSON payload on stdin. `credence doctor` tests the set-up.",
  );
}

/** Undefined for an event that the gate has no use for. */
export function readEvent(
  registered: HostName,
  input: string,
  env: NodeJS.ProcessEnv,
): HookEvent | undefined {
  const payload = parse(input);
  const kind = kindOf(payload);
  if (!kind) return undefined;
  // Cursor also runs the hooks in Claude Code's settings, and then expects its own protocol.
  const host = "conversation_id" in payload || "cursor_version" in payload ? "cursor" : registered;
  const roots: unknown[] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
  const named = [payload.cwd, ...roots].flatMap((folder) => text(folder) ?? []);
  const started = text(
    host === "claude" && env.CLAUDE_PROJECT_DIR,
    host === "gemini" && env.GEMINI_PROJECT_DIR,
  );
  const transcript = text(payload.transcript_path, payload.transcriptPath);
  const stamp = payload.loop_count ?? payload.timestamp;
  return {
    kind,
    host,
    session: text(payload.conversation_id, payload.session_id, payload.sessionId, transcript) ?? host,
    folders: [...new Set([...(named.length > 0 ? named : [process.cwd()]), ...(started ? [started] : [])])],
    turnId: text(payload.prompt_id, payload.turn_id),
    transcript,
    prompt: text(payload.prompt),
    message: text(payload.last_assistant_message, payload.prompt_response, payload.text),
    cumulative: "prompt_response" in payload,
    continuing:
      payload.stop_hook_active === true || (typeof payload.loop_count === "number" && payload.loop_count > 0),
    interrupted: payload.status === "aborted" || payload.status === "error",
    waiting: Array.isArray(payload.background_tasks) && payload.background_tasks.length > 0,
    stamp: stamp === undefined ? null : JSON.stringify(stamp),
  };
}

/** What to print. A host that has no place for a notice gets it on stderr, which its log keeps. */
export function writeAnswer(
  host: HostName,
  kind: HookEvent["kind"] | undefined,
  { block, notice, context }: HookAnswer,
): { stdout: string; stderr: string } {
  const decision = block ? { decision: "block", reason: block } : {};
  const hookEventName = host === "gemini" ? "BeforeAgent" : "UserPromptSubmit";
  const common = {
    ...decision,
    systemMessage: notice,
    hookSpecificOutput: context ? { hookEventName, additionalContext: context } : undefined,
  };
  const own: Partial<Record<HostName, object>> = {
    cursor: kind === "prompt" ? { continue: true } : { followup_message: block },
    copilot: { ...decision, additionalContext: context },
  };
  const json = JSON.stringify(own[host] ?? common);
  return { stdout: json === "{}" ? "" : `${json}\n`, stderr: own[host] && notice ? `${notice}\n` : "" };
}
