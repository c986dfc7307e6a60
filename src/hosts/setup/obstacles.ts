import { dirname, join, sep } from "node:path";
import type { HostName } from "../hook-event.js";
import { codexObstacles } from "./codex-trust.js";
import { HOSTS, pathOf } from "./host-table.js";
import { SettingsFile } from "./settings-file.js";

/** The value that wins among a host's settings files, the most specific first. */
async function effective(
  paths: readonly string[],
  ...key: string[]
): Promise<{ value: unknown; path: string } | undefined> {
  for (const path of paths) {
    const value = (await SettingsFile.open(path)).get(...key);
    if (value !== undefined) return { value, path };
  }
  return undefined;
}

function settingsOf(name: HostName, root: string): string[] {
  return [pathOf(name, "hooksFile", "shared", root), pathOf(name, "hooksFile", "personal", root)];
}

async function claudeObstacles(root: string): Promise<string[]> {
  const off = await effective(
    [join(root, ".claude/settings.local.json"), ...settingsOf("claude", root)],
    "disableAllHooks",
  );
  return off?.value === true ? [`${off.path} sets disableAllHooks. Remove that.`] : [];
}

async function geminiTrusts(root: string): Promise<boolean> {
  const asks = await effective(
    [pathOf("gemini", "hooksFile", "personal", root)],
    "security",
    "folderTrust",
    "enabled",
  );
  if (process.env.GEMINI_CLI_TRUST_WORKSPACE === "true" || asks?.value === false) return true;
  const rules = await SettingsFile.open(
    process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(HOSTS.gemini.home(), "trustedFolders.json"),
  );
  const nearest = Object.entries(rules.get() as object)
    .filter(([path, rule]) =>
      `${root}${sep}`.startsWith(join(rule === "TRUST_PARENT" ? dirname(path) : path, sep)),
    )
    .sort(([a], [b]) => b.length - a.length)[0];
  return nearest !== undefined && nearest[1] !== "DO_NOT_TRUST";
}

async function geminiObstacles(root: string, files: readonly string[]): Promise<string[]> {
  const enabled = await effective(settingsOf("gemini", root), "hooksConfig", "enabled");
  const disabled = await effective(settingsOf("gemini", root), "hooksConfig", "disabled");
  const needsTrust = !files.includes(pathOf("gemini", "hooksFile", "personal", root));
  return [
    enabled?.value === false && `${enabled.path} sets hooksConfig.enabled to false. Remove that.`,
    Array.isArray(disabled?.value) &&
      disabled.value.includes("credence") &&
      `${disabled.path} lists credence under hooksConfig.disabled. Remove it.`,
    needsTrust &&
      !(await geminiTrusts(root)) &&
      "Gemini CLI skips a repository's hooks until you trust the folder. Start it here and choose to trust it.",
  ].filter((obstacle) => typeof obstacle === "string");
}

/** What would make a host skip the hooks that are registered in `files`. */
export const OBSTACLES: Readonly<
  Partial<Record<HostName, (root: string, files: readonly string[]) => Promise<string[]>>>
> = {
  claude: claudeObstacles,
  codex: codexObstacles,
  gemini: geminiObstacles,
};
