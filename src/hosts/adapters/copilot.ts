// Copilot CLI, and Copilot in VS Code, which reads the same files and speaks a form of its own.
import { join, sep } from "node:path";
import type { EventKind } from "../hook-event.js";
import type { Host, Inspector, Json } from "../host.js";
import {
  COMMON_EVENTS,
  DEADLINE_SECONDS,
  firstText,
  hooksSwitchedOff,
  inHome,
  readCommon,
  settingsOf,
  skillText,
  textsIn,
} from "./common.js";

const events = { prompt: "userPromptSubmitted", edit: "postToolUse", stop: "agentStop" };
const EDITOR_EVENTS: Partial<Record<EventKind, string>> = COMMON_EVENTS;

/** The CLI's own payloads do not. Those of VS Code do, and so do the CLI's through Claude Code's settings. */
function namesItsEvent(payload: Json): boolean {
  return firstText(payload.hook_event_name, payload.hookEventName) !== null;
}

async function obstacles(inspector: Inspector): Promise<string[]> {
  const { root, scopes, setting } = inspector;
  const settings = ["settings.local.json", "settings.json"].map((name) =>
    join(root, ".github/copilot", name),
  );
  const trusted = await setting([join(copilot.home(process.env), "config.json")], "trustedFolders");
  const isTrusted = textsIn(trusted?.value).some((folder) => `${root}${sep}`.startsWith(join(folder, sep)));
  return [
    ...(await hooksSwitchedOff(inspector, [...settings, ...settingsOf(copilot, root)])),
    ...(scopes.includes("personal") || isTrusted
      ? []
      : [
          "Copilot skips a repository's hooks until you trust the folder. Start it here and trust it for good.",
        ]),
  ];
}

export const copilot: Host = {
  name: "copilot",
  title: "Copilot",
  programs: ["copilot"],
  home: (env) => env.COPILOT_HOME || inHome(env, ".copilot"),
  hooksFile: { personal: "hooks/credence.json", shared: ".github/hooks/credence.json" },
  commandFile: { personal: "skills/confidence/SKILL.md", shared: ".github/skills/confidence/SKILL.md" },
  events,
  hooks: {
    kind: "json",
    grouped: false,
    editTools: "bash|edit|create|apply_patch",
    handler: (bash) => ({ type: "command", bash, timeoutSec: DEADLINE_SECONDS }),
    timeoutMs: ({ timeoutSec }) => Number(timeoutSec ?? 30) * 1000,
  },
  commandText: skillText,
  obstacles,

  alsoRuns: {
    hooksOf: "claude",
    sent: (payload) =>
      "timestamp" in payload && !("permission_mode" in payload || "last_assistant_message" in payload),
  },
  read(payload) {
    // A subagent gets the same events, under an id of its own. Its work is judged with its parent's turn.
    if (firstText(payload.parentAgentId, payload.parent_agent_id)) return undefined;
    const { timestamp } = payload;
    const isUnnamed = !namesItsEvent(payload);
    return readCommon(payload, events, {
      ...(isUnnamed && "toolName" in payload && { kind: "edit", toolInput: textsIn(payload.toolArgs) }),
      ...(isUnnamed && "stopReason" in payload && { kind: "stop" }),
      session: firstText(payload.sessionId, payload.session_id),
      transcript: firstText(payload.transcriptPath, payload.transcript_path),
      stamp: typeof timestamp === "number" ? new Date(timestamp).toJSON() : firstText(timestamp),
    });
  },
  reply({ block, notice, context }, kind, payload) {
    const said = { ...(block && { decision: "block", reason: block }), additionalContext: context };
    if (!namesItsEvent(payload)) return said;
    // The CLI reads the top level, and VS Code what is nested.
    const nested = kind && (block || context) ? { hookEventName: EDITOR_EVENTS[kind], ...said } : undefined;
    return { ...said, systemMessage: notice, hookSpecificOutput: nested };
  },
  drops: ["notice"],
  closingMessage(rows) {
    const last = rows.findLast(
      ({ type, agentId }) => !agentId && (type === "assistant.message" || type === "user.message"),
    );
    const { content, toolRequests } = (last?.data ?? {}) as Json;
    const isClosing = last?.type === "assistant.message" && textsIn(toolRequests).length === 0;
    return (isClosing && firstText(content)) || "";
  },

  samplePayload: (kind, { session, cwd, prompt }) => ({
    sessionId: session,
    timestamp: Date.now(),
    cwd,
    ...(kind === "prompt" && { prompt }),
    ...(kind === "edit" && { toolName: "bash", toolArgs: {} }),
    ...(kind === "stop" && { stopReason: "end_turn", stop_hook_active: false }),
  }),

  marks: { flag: "COPILOT_CLI", session: "COPILOT_AGENT_SESSION_ID" },
};
