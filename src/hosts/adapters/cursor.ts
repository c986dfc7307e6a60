import type { Host } from "../host.js";
import { DEADLINE_SECONDS, firstText, inHome, readCommon, textsIn } from "./common.js";

const events = { prompt: "beforeSubmitPrompt", reply: "afterAgentResponse", stop: "stop" } as const;

export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  programs: ["cursor", "cursor-agent"],
  home: (env) => inHome(env, ".cursor"),
  hooksFile: { personal: "hooks.json", shared: ".cursor/hooks.json" },
  commandFile: { personal: "commands/confidence.md", shared: ".cursor/commands/confidence.md" },
  events,
  hooks: {
    kind: "json",
    grouped: false,
    // Cursor's own limit on follow-ups counts over the whole conversation. Ours counts for each turn.
    handler: (command) => ({ command, timeout: DEADLINE_SECONDS, loop_limit: null }),
    timeoutMs: ({ timeout }) => Number(timeout ?? 30) * 1000,
  },
  commandText: ({ signature, instructions }) =>
    `${instructions("the words after /confidence.")}\n<!-- ${signature} -->\n`,
  caveat: "Cursor calls no hook at the end of a headless turn (-p). Run `credence verify` after one.",

  alsoRuns: {
    hooksOf: "claude",
    sent: (payload) => "conversation_id" in payload || "cursor_version" in payload,
  },
  read(payload) {
    const folders = textsIn([payload.cwd, payload.workspace_roots]).filter(Boolean);
    const loops = typeof payload.loop_count === "number" ? payload.loop_count : undefined;
    return readCommon(payload, events, {
      ...(folders.length > 0 && { folders }),
      ...(loops !== undefined && { kind: "stop" }),
      session: firstText(payload.conversation_id, payload.session_id),
      message: firstText(payload.text),
      continuing: (loops ?? 0) > 0,
      interrupted: payload.status === "aborted" || payload.status === "error",
      stamp: loops === undefined ? null : String(loops),
    });
  },
  reply: ({ block }, kind) => (kind === "prompt" ? { continue: true } : { followup_message: block }),
  drops: ["notice", "context"],

  samplePayload: (kind, { session, cwd, prompt, message }) => ({
    conversation_id: session,
    workspace_roots: [cwd],
    hook_event_name: cursor.events[kind],
    ...(kind === "prompt" && { prompt }),
    ...(kind === "reply" && { text: message }),
    ...(kind === "stop" && { status: "completed", loop_count: 0 }),
  }),
  // The payload goes to the last command of the line, which must therefore be ours.
  shellScript: (command, payload) => `${command} <<'CURSOR_HOOK_EOF'\n${payload}\nCURSOR_HOOK_EOF`,

  marks: { flag: "CURSOR_AGENT" },
};
