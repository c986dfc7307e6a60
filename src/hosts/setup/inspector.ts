import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { parse } from "smol-toml";
import { readTextFile } from "../../platform/files.js";
import { findProgram, signalGroup, startProcess } from "../../platform/process.js";
import type { Inspector, Json, Scope } from "../host.js";
import { isOurCommand } from "./hook-command.js";
import { SettingsFile } from "./settings-file.js";

const ANSWER_MS = 20_000;

async function valueIn(path: string, key: readonly string[]): Promise<unknown> {
  if (!path.endsWith(".toml")) return (await SettingsFile.open(path)).get(...key);
  const settings = parse(await readTextFile(path));
  return key.reduce<unknown>((value, name) => (value as Json | undefined)?.[name], settings);
}

async function ask(cwd: string, argv: readonly string[], requests: readonly Json[]): Promise<unknown> {
  if (!findProgram(argv[0] ?? "")) return undefined;
  const child = startProcess(argv, { cwd });
  const timer = setTimeout(() => signalGroup(child, "SIGKILL"), ANSWER_MS);
  child.stderr?.resume();
  child.stdin?.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  try {
    for await (const line of child.stdout ? createInterface(child.stdout) : []) {
      const reply = JSON.parse(line);
      if (reply.id === requests.at(-1)?.id) return reply.result;
    }
  } catch {
    // An older version speaks no such protocol.
  } finally {
    clearTimeout(timer);
    signalGroup(child, "SIGKILL");
  }
  return undefined;
}

export function inspector(root: string, scopes: readonly Scope[]): Inspector {
  return {
    root,
    scopes,
    async setting(paths, ...key) {
      for (const path of paths.filter((candidate) => existsSync(candidate))) {
        const value = await valueIn(path, key);
        if (value !== undefined) return { value, path };
      }
      return undefined;
    },
    ask: (argv, requests) => ask(root, argv, requests),
    isOurs: isOurCommand,
  };
}
