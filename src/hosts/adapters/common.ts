// The settings, payloads and replies that most hosts share. Each host's file says how it differs.
import { homedir } from "node:os";
import { join } from "node:path";
import type { EventKind, HookAnswer, HookEvent } from "../hook-event.js";
import {
  type CommandParts,
  type EventNames,
  HOST_DEADLINE_MS,
  type Host,
  type Inspector,
  type Json,
  type JsonHooks,
  pathOf,
  type SampleTurn,
} from "../host.js";

export const COMMON_EVENTS = { prompt: "UserPromptSubmit", edit: "PostToolUse", stop: "Stop" } as const;
export const DEADLINE_SECONDS = HOST_DEADLINE_MS / 1000;

export function inHome(env: NodeJS.ProcessEnv, folder: string): string {
  return join(env.HOME || homedir(), folder);
}

export function firstText(...values: unknown[]): string | null {
  return values.find((value): value is string => typeof value === "string" && value !== "") ?? null;
}

/** The texts in a tool's input, to the depth that tools use. */
export function textsIn(value: unknown, depth = 4): string[] {
  if (typeof value === "string") return [value];
  const isNested = typeof value === "object" && value !== null && depth > 0;
  return isNested ? Object.values(value).flatMap((inner) => textsIn(inner, depth - 1)) : [];
}

function kindOf(payload: Json, events: EventNames): EventKind | undefined {
  const name = firstText(payload.hook_event_name, payload.hookEventName);
  if (name) {
    const known = [...Object.entries(events), ...Object.entries(COMMON_EVENTS)];
    return known.find(([, own]) => own === name)?.[0] as EventKind | undefined;
  }
  if ("stop_hook_active" in payload) return "stop";
  return "prompt" in payload ? "prompt" : undefined;
}

/** `own` holds what the host puts elsewhere. `started` is the folder that the conversation began in. */
export function readCommon(
  payload: Json,
  events: EventNames,
  { started, ...own }: Partial<HookEvent> & { started?: string } = {},
): HookEvent | undefined {
  const kind = own.kind ?? kindOf(payload, events);
  if (!kind) return undefined;
  return {
    session: firstText(payload.session_id),
    folders: [firstText(payload.cwd) ?? process.cwd(), ...(started ? [started] : [])],
    turnId: null,
    transcript: firstText(payload.transcript_path),
    prompt: firstText(payload.prompt),
    automatic: false,
    toolInput: textsIn(payload.tool_input),
    message: firstText(payload.last_assistant_message),
    cumulative: false,
    continuing: payload.stop_hook_active === true,
    interrupted: false,
    waiting: false,
    stamp: firstText(payload.timestamp),
    ...own,
    kind,
  };
}

export function commonReply(events: EventNames): Host["reply"] {
  return ({ block, notice, context }: HookAnswer, kind): Json => ({
    ...(block && { decision: "block", reason: block }),
    systemMessage: notice,
    hookSpecificOutput:
      context && kind ? { hookEventName: events[kind], additionalContext: context } : undefined,
  });
}

export function commonPayload(
  events: EventNames,
  kind: EventKind,
  { session, cwd, prompt, message }: SampleTurn,
  messageField = "last_assistant_message",
): Json {
  return {
    session_id: session,
    cwd,
    hook_event_name: events[kind],
    ...(kind === "prompt" && { prompt }),
    ...(kind === "stop" && { stop_hook_active: false, [messageField]: message }),
  };
}

/** Grouped handlers whose time limit is in seconds. */
export function groupedHooks(editTools: string, defaultSeconds: number, suffix = ""): JsonHooks {
  return {
    kind: "json",
    grouped: true,
    editTools,
    handler: (command) => ({ type: "command", command: command + suffix, timeout: DEADLINE_SECONDS }),
    timeoutMs: ({ timeout }) => Number(timeout ?? defaultSeconds) * 1000,
  };
}

export function frontMatter(signature: string, fields: Record<string, string | boolean>): string {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return ["---", `# ${signature}`, ...lines, "---", ""].join("\n");
}

export function skillText({ signature, summary, instructions }: CommandParts): string {
  const description = `${summary}. Use only when the user names this skill.`;
  return (
    frontMatter(signature, { name: "confidence", description }) +
    instructions("the words after the skill's name.")
  );
}

/** A host's two settings files, the repository's first. */
export function settingsOf(host: Host, root: string): string[] {
  return [pathOf(host, "hooksFile", "shared", root), pathOf(host, "hooksFile", "personal", root)];
}

export async function hooksSwitchedOff({ setting }: Inspector, paths: readonly string[]): Promise<string[]> {
  const off = await setting(paths, "disableAllHooks");
  return off?.value === true ? [`${off.path} sets disableAllHooks. Remove that.`] : [];
}
