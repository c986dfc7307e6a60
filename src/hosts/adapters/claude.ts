import { join } from "node:path";
import type { Host } from "../host.js";
import {
  commonPayload,
  commonReply,
  COMMON_EVENTS as events,
  firstText,
  frontMatter,
  groupedHooks,
  hooksSwitchedOff,
  inHome,
  readCommon,
  settingsOf,
} from "./common.js";

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  programs: ["claude"],
  home: (env) => env.CLAUDE_CONFIG_DIR || inHome(env, ".claude"),
  hooksFile: { personal: "settings.json", shared: ".claude/settings.json" },
  commandFile: { personal: "commands/confidence.md", shared: ".claude/commands/confidence.md" },
  events,
  // Nothing may follow the command: another host that loads these hooks appends its payload to it.
  hooks: groupedHooks("Edit|MultiEdit|Write|Bash", 600),
  commandText: ({ signature, summary, instructions }) =>
    frontMatter(signature, { description: summary, "disable-model-invocation": true }) +
    instructions("$ARGUMENTS"),
  obstacles: (inspector) =>
    hooksSwitchedOff(inspector, [
      join(inspector.root, ".claude/settings.local.json"),
      ...settingsOf(claude, inspector.root),
    ]),

  read: (payload, env) =>
    readCommon(payload, events, {
      started: env.CLAUDE_PROJECT_DIR,
      turnId: firstText(payload.prompt_id),
      // Finished background work is reported as a prompt.
      automatic: firstText(payload.prompt)?.startsWith("<task-notification>") ?? false,
      waiting: Array.isArray(payload.background_tasks) && payload.background_tasks.length > 0,
    }),
  reply: commonReply(events),
  samplePayload: (kind, turn) => commonPayload(events, kind, turn),

  addMcp: () => "claude mcp add credence -- credence mcp",
  marks: { flag: "CLAUDECODE", session: "CLAUDE_CODE_SESSION_ID" },
  transcriptFolders: (env) => [join(claude.home(env), "projects")],
};
