import { join } from "node:path";
import { type Host, type Inspector, pathOf } from "../host.js";
import {
  commonPayload,
  commonReply,
  COMMON_EVENTS as events,
  firstText,
  groupedHooks,
  inHome,
  readCommon,
  skillText,
  textsIn,
} from "./common.js";

const UNTRUSTED =
  "Codex has not been told to trust these hooks, and skips them in silence. Start it here, type /hooks, and trust them.";
/** The events that the gate cannot do without, as Codex spells them in a hook's key. */
const NEEDED = ["user_prompt_submit", "stop"];
/** The variables that say where Credence keeps its state. */
const STATE_VARIABLES = ["CREDENCE_HOME", "XDG_STATE_HOME", "CREDENCE_DATABASE_URL"];

interface ListedHook {
  key?: string;
  command?: string;
  enabled?: boolean;
  trustStatus?: string;
}

function configFile(): string {
  return join(codex.home(process.env), "config.toml");
}

/** Without Codex to ask, its settings show only whether the hooks were ever trusted. */
async function wereEverTrusted({ root, scopes, setting }: Inspector): Promise<boolean> {
  const keys = Object.keys((await setting([configFile()], "hooks", "state"))?.value ?? {});
  return scopes.some((scope) =>
    NEEDED.every((event) =>
      keys.some((key) => key.startsWith(`${pathOf(codex, "hooksFile", scope, root)}:${event}:`)),
    ),
  );
}

async function trustObstacle(inspector: Inspector): Promise<string | undefined> {
  const answer = (await inspector.ask(
    ["codex", "app-server"],
    [
      { id: 1, method: "initialize", params: { clientInfo: { name: "credence", version: "1" } } },
      { method: "initialized" },
      { id: 2, method: "hooks/list", params: { cwds: [inspector.root] } },
    ],
  )) as { data?: { hooks?: ListedHook[] }[] } | undefined;
  const ours = answer?.data?.[0]?.hooks?.filter(({ command }) => inspector.isOurs(command ?? ""));
  if (!ours) return (await wereEverTrusted(inspector).catch(() => false)) ? undefined : UNTRUSTED;
  if (ours.length === 0)
    return "Codex does not load these hooks. Trust this project in Codex, and see that config.toml does not switch hooks off.";
  const live = ours.filter(
    ({ enabled, trustStatus }) =>
      enabled !== false && (trustStatus === "trusted" || trustStatus === "managed"),
  );
  if (NEEDED.every((event) => live.some(({ key }) => key?.includes(`:${event}:`)))) return undefined;
  return ours.some(({ enabled }) => enabled === false)
    ? "These hooks are switched off in Codex. Type /hooks there to switch them on."
    : UNTRUSTED;
}

/** Codex starts an MCP server with only a few of the user's variables, and those that `env_vars` names. */
async function mcpObstacles({ setting }: Inspector): Promise<string[]> {
  const servers = (await setting([configFile()], "mcp_servers").catch(() => undefined))?.value ?? {};
  return Object.entries(servers).flatMap(([name, server]) => {
    const isOurs = /\bcredence(?:\.cjs)? mcp\b/.test(textsIn([server.command, server.args]).join(" "));
    const passed = [...textsIn(server.env_vars), ...Object.keys(server.env ?? {})];
    const lost = STATE_VARIABLES.filter((variable) => process.env[variable] && !passed.includes(variable));
    return isOurs && lost.length > 0
      ? `Codex does not pass ${lost.join(" or ")} to \`credence mcp\`. Add env_vars = ${JSON.stringify(lost)} under [mcp_servers.${name}] in ${configFile()}.`
      : [];
  });
}

export const codex: Host = {
  name: "codex",
  title: "Codex",
  programs: ["codex"],
  home: (env) => env.CODEX_HOME || inHome(env, ".codex"),
  hooksFile: { personal: "hooks.json", shared: ".codex/hooks.json" },
  commandFile: { personal: "skills/confidence/SKILL.md", shared: ".agents/skills/confidence/SKILL.md" },
  events,
  // Codex ties its trust to a handler's exact text, so that text must not change between releases.
  hooks: groupedHooks("Bash|apply_patch", 600, " || exit 1"),
  commandText: skillText,
  invocation: "$confidence",
  afterwards: "Codex skips new hooks until you trust them: start it here, type /hooks, and trust them.",
  async obstacles(inspector) {
    const untrusted = await trustObstacle(inspector);
    return [...(untrusted ? [untrusted] : []), ...(await mcpObstacles(inspector))];
  },

  read: (payload) => readCommon(payload, events, { turnId: firstText(payload.turn_id) }),
  reply: commonReply(events),
  samplePayload: (kind, turn) => commonPayload(events, kind, turn),

  addMcp: (env) =>
    `codex mcp add credence${STATE_VARIABLES.map((name) => (env[name] ? ` --env ${name}="$${name}"` : "")).join("")} -- credence mcp`,
  marks: { flag: "CODEX_THREAD_ID", session: "CODEX_THREAD_ID" },
  transcriptFolders: (env) => ["sessions", "archived_sessions"].map((name) => join(codex.home(env), name)),
};
