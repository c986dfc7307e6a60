import { existsSync, readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { HOST_DEADLINE_MS, type Host, type Inspector, pathOf } from "../host.js";
import { EXPANDED } from "../slash-syntax.js";
import { commonPayload, commonReply, firstText, inHome, readCommon, settingsOf } from "./common.js";

const events = { prompt: "BeforeAgent", edit: "AfterTool", stop: "AfterAgent" };

async function trustsFolder({ root, setting }: Inspector): Promise<boolean> {
  const { env } = process;
  const personal = pathOf(gemini, "hooksFile", "personal", root);
  const asks = await setting([personal], "security", "folderTrust", "enabled");
  if (env.GEMINI_CLI_TRUST_WORKSPACE === "true" || asks?.value === false) return true;
  const rules = await setting([
    env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(gemini.home(env), "trustedFolders.json"),
  ]);
  const nearest = Object.entries(rules?.value ?? {})
    .filter(([path, rule]) =>
      `${root}${sep}`.startsWith(join(rule === "TRUST_PARENT" ? dirname(path) : path, sep)),
    )
    .sort(([a], [b]) => b.length - a.length)[0];
  return nearest !== undefined && nearest[1] !== "DO_NOT_TRUST";
}

async function obstacles(inspector: Inspector): Promise<string[]> {
  const { root, scopes, setting } = inspector;
  const enabled = await setting(settingsOf(gemini, root), "hooksConfig", "enabled");
  const disabled = await setting(settingsOf(gemini, root), "hooksConfig", "disabled");
  return [
    enabled?.value === false && `${enabled.path} sets hooksConfig.enabled to false. Remove that.`,
    Array.isArray(disabled?.value) &&
      disabled.value.includes("credence") &&
      `${disabled.path} lists credence under hooksConfig.disabled. Remove it.`,
    !scopes.includes("personal") &&
      !(await trustsFolder(inspector)) &&
      "Gemini CLI skips a repository's hooks until you trust the folder. Start it here and choose to trust it.",
  ].filter((obstacle) => typeof obstacle === "string");
}

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  programs: ["gemini"],
  home: (env) => (env.GEMINI_CLI_HOME ? join(env.GEMINI_CLI_HOME, ".gemini") : inHome(env, ".gemini")),
  hooksFile: { personal: "settings.json", shared: ".gemini/settings.json" },
  commandFile: { personal: "commands/confidence.toml", shared: ".gemini/commands/confidence.toml" },
  events,
  hooks: {
    kind: "json",
    grouped: true,
    editTools: "replace|write_file|run_shell_command",
    // Any exit code above 1 is taken for a block, so a missing program would trap the agent.
    handler: (command) => ({
      name: "credence",
      type: "command",
      command: `${command} || exit 1`,
      timeout: HOST_DEADLINE_MS,
    }),
    timeoutMs: ({ timeout }) => Number(timeout ?? 60_000),
  },
  commandText({ signature, summary, instructions }) {
    const prompt = `${EXPANDED.open}{{args}}${EXPANDED.close}\n\n${instructions("the words above.")}`;
    return `# ${signature}\ndescription = ${JSON.stringify(summary)}\nprompt = """\n${prompt.replaceAll("\\", "\\\\")}"""\n`;
  },
  obstacles,

  read: (payload, env) =>
    readCommon(payload, events, {
      started: env.GEMINI_PROJECT_DIR,
      message: firstText(payload.prompt_response),
      cumulative: "prompt_response" in payload,
    }),
  reply: commonReply(events),
  samplePayload: (kind, turn) => commonPayload(events, kind, turn, "prompt_response"),

  addMcp: () => "gemini mcp add credence credence mcp",
  marks: { flag: "GEMINI_CLI" },
  transcriptFolders(env) {
    const projects = join(gemini.home(env), "tmp");
    return existsSync(projects) ? readdirSync(projects).map((name) => join(projects, name, "chats")) : [];
  },
};
