import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parse } from "smol-toml";
import { readTextFile } from "../../platform/files.js";
import { findProgram, signalGroup, startProcess } from "../../platform/process.js";
import { isOurCommand } from "./hook-settings.js";
import { HOSTS } from "./host-table.js";

const ANSWER_MS = 20_000;
const UNTRUSTED =
  "Codex has not been told to trust these hooks, and skips them in silence. Start it here, type /hooks, and trust both.";

interface ListedHook {
  command?: string;
  enabled?: boolean;
  trustStatus?: string;
}

/** The hooks as Codex itself sees them from `root`. Undefined if it does not say. */
async function askCodex(root: string): Promise<ListedHook[] | undefined> {
  if (!findProgram("codex")) return undefined;
  const child = startProcess(["codex", "app-server"], { cwd: root });
  const timer = setTimeout(() => signalGroup(child, "SIGKILL"), ANSWER_MS);
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "credence", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [root] } },
  ];
  child.stderr?.resume();
  child.stdin?.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  try {
    for await (const line of child.stdout ? createInterface(child.stdout) : []) {
      const reply = JSON.parse(line);
      if (reply.id === 2) return reply.result.data[0].hooks;
    }
  } catch {
    // An older Codex has no such method.
  } finally {
    clearTimeout(timer);
    signalGroup(child, "SIGKILL");
  }
  return undefined;
}

/** Without Codex to ask, its settings show only whether the hooks were ever trusted. */
async function wereEverTrusted(files: readonly string[]): Promise<boolean> {
  const path = join(HOSTS.codex.home(), "config.toml");
  const { hooks } = parse(existsSync(path) ? await readTextFile(path) : "") as { hooks?: { state?: object } };
  const keys = Object.keys(hooks?.state ?? {});
  return files.some((file) =>
    ["user_prompt_submit", "stop"].every((event) => keys.some((key) => key.startsWith(`${file}:${event}:`))),
  );
}

export async function codexObstacles(root: string, files: readonly string[]): Promise<string[]> {
  const listed = await askCodex(root);
  if (!listed) return (await wereEverTrusted(files).catch(() => false)) ? [] : [UNTRUSTED];
  const ours = listed.filter(({ command }) => isOurCommand(command ?? ""));
  if (ours.length === 0)
    return [
      "Codex does not load these hooks. Trust this project in Codex, and see that config.toml does not switch hooks off.",
    ];
  const live = ours.filter(
    ({ enabled, trustStatus }) =>
      enabled !== false && (trustStatus === "trusted" || trustStatus === "managed"),
  );
  if (live.length >= HOSTS.codex.events.length) return [];
  return [
    ours.some(({ enabled }) => enabled === false)
      ? "These hooks are switched off in Codex. Type /hooks there to switch them on."
      : UNTRUSTED,
  ];
}
