import { homedir } from "node:os";
import { join } from "node:path";
import type { HostName } from "../hook-event.js";
import { HOST_DEADLINE_MS } from "../turn/conversation.js";

export type Scope = "personal" | "shared";

export interface Host {
  title: string;
  /** Its names on PATH. */
  programs: string[];
  /** The user's own settings folder. */
  home(): string;
  /** Personal files are under `home`, and shared ones under the repository's root. */
  hooksFile: Record<Scope, string>;
  commandFile: Record<Scope, string>;
  /** The prompt event first, and the end of the turn last. */
  events: string[];
  /** Whether handlers stand in groups, as `{hooks: [handler]}`. Files without groups carry a version. */
  grouped: boolean;
  handler(command: string): Record<string, unknown>;
  /** How long the host lets a handler run. */
  timeoutMs(handler: Record<string, unknown>): number;
  /** What the user must still do for hooks to run. */
  afterwards?: string;
}

const SECONDS = HOST_DEADLINE_MS / 1000;

function folder(variable: string, fallback: string): () => string {
  return () => process.env[variable] || join(homedir(), fallback);
}

export const HOSTS: Readonly<Record<HostName, Host>> = {
  claude: {
    title: "Claude Code",
    programs: ["claude"],
    home: folder("CLAUDE_CONFIG_DIR", ".claude"),
    hooksFile: { personal: "settings.json", shared: ".claude/settings.json" },
    commandFile: { personal: "commands/confidence.md", shared: ".claude/commands/confidence.md" },
    events: ["UserPromptSubmit", "Stop"],
    grouped: true,
    handler: (command) => ({ type: "command", command, timeout: SECONDS }),
    timeoutMs: ({ timeout }) => Number(timeout ?? 600) * 1000,
  },
  codex: {
    title: "Codex",
    programs: ["codex"],
    home: folder("CODEX_HOME", ".codex"),
    hooksFile: { personal: "hooks.json", shared: ".codex/hooks.json" },
    commandFile: { personal: "skills/confidence/SKILL.md", shared: ".agents/skills/confidence/SKILL.md" },
    events: ["UserPromptSubmit", "Stop"],
    grouped: true,
    handler: (command) => ({ type: "command", command, timeout: SECONDS }),
    timeoutMs: ({ timeout }) => Number(timeout ?? 600) * 1000,
    afterwards: "Codex skips new hooks until you trust them: start it here, type /hooks, and trust both.",
  },
  gemini: {
    title: "Gemini CLI",
    programs: ["gemini"],
    home: () => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"),
    hooksFile: { personal: "settings.json", shared: ".gemini/settings.json" },
    commandFile: { personal: "commands/confidence.toml", shared: ".gemini/commands/confidence.toml" },
    events: ["BeforeAgent", "AfterAgent"],
    grouped: true,
    handler: (command) => ({ name: "credence", type: "command", command, timeout: HOST_DEADLINE_MS }),
    timeoutMs: ({ timeout }) => Number(timeout ?? 60_000),
  },
  cursor: {
    title: "Cursor",
    programs: ["cursor", "cursor-agent"],
    home: () => join(homedir(), ".cursor"),
    hooksFile: { personal: "hooks.json", shared: ".cursor/hooks.json" },
    commandFile: { personal: "commands/confidence.md", shared: ".cursor/commands/confidence.md" },
    events: ["beforeSubmitPrompt", "afterAgentResponse", "stop"],
    grouped: false,
    // Cursor's own limit on follow-ups counts over the whole conversation. Ours counts for each turn.
    handler: (command) => ({ command, timeout: SECONDS, loop_limit: null }),
    timeoutMs: ({ timeout }) => Number(timeout ?? 30) * 1000,
  },
  copilot: {
    title: "Copilot CLI",
    programs: ["copilot"],
    home: folder("COPILOT_HOME", ".copilot"),
    hooksFile: { personal: "hooks/credence.json", shared: ".github/hooks/credence.json" },
    commandFile: { personal: "skills/confidence/SKILL.md", shared: ".github/skills/confidence/SKILL.md" },
    events: ["userPromptSubmitted", "agentStop"],
    grouped: false,
    handler: (bash) => ({ type: "command", bash, timeoutSec: SECONDS }),
    timeoutMs: ({ timeoutSec }) => Number(timeoutSec ?? 30) * 1000,
  },
};

export function pathOf(
  name: HostName,
  file: "hooksFile" | "commandFile",
  scope: Scope,
  root: string,
): string {
  return join(scope === "personal" ? HOSTS[name].home() : root, HOSTS[name][file][scope]);
}
