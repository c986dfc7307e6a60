import { existsSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { CredenceError } from "../../platform/errors.js";
import { readTextFile, writeFileAtomic } from "../../platform/files.js";
import { HOST_DEADLINE_MS, type Host, type JsonHooks, type PluginHooks } from "../host.js";
import { isOurCommand, SIGNATURE } from "./hook-command.js";
import { addHooks, registered, removeHooks } from "./json-hooks.js";
import { SettingsFile } from "./settings-file.js";

/** The file that holds a host's hooks in one scope. */
export interface HooksFile {
  path: string;
  /** Credence's hook for an event, by the host's name for it. */
  registered(event: string): { command: string; timeoutMs: number } | undefined;
  /** Throws if the file cannot take them. Nothing is written until `save`. */
  add(command: string): void;
  /** False if there was nothing to write. */
  save(): Promise<boolean>;
  /** Takes our hooks out, and the file too if it held nothing else. False if it held none. */
  remove(): Promise<boolean>;
}

async function openJson(host: Host, hooks: JsonHooks, path: string): Promise<HooksFile> {
  const file = await SettingsFile.open(path);
  return {
    path,
    registered(event) {
      const [found] = registered(file, hooks, event);
      return found && { command: found.command, timeoutMs: hooks.timeoutMs(found.handler) };
    },
    add: (command) => addHooks(file, host, hooks, command),
    save: () => file.save(),
    async remove() {
      removeHooks(file, host, hooks);
      if (!(await file.save())) return false;
      const isEmpty = /^\{\s*(?:"version": 1\s*)?\}\s*$/.test(await readTextFile(path));
      if (isEmpty && realpathSync(path) === path) await rm(path);
      return true;
    },
  };
}

async function openPlugin({ source }: PluginHooks, path: string): Promise<HooksFile> {
  const old = existsSync(path) ? await readTextFile(path) : undefined;
  const isOurs = old?.includes(SIGNATURE) ?? false;
  const literal = old?.match(/"(?:[^"\\\n]|\\["\\])*"/g)?.find(isOurCommand);
  const textFor = (command: string): string => `// ${SIGNATURE}\n${source(command)}`;
  const command: string | undefined = literal && JSON.parse(literal);
  let text = old;
  return {
    path,
    // A plugin that has been edited may do anything, so only our own text counts.
    registered: () =>
      command && old === textFor(command) ? { command, timeoutMs: HOST_DEADLINE_MS } : undefined,
    add(wanted) {
      if (old !== undefined && !isOurs)
        throw new CredenceError("bad-settings", `${path} is a plugin of your own. Rename it, and try again.`);
      text = textFor(wanted);
    },
    async save() {
      if (text === undefined || text === old) return false;
      await writeFileAtomic(path, text);
      return true;
    },
    async remove() {
      if (isOurs) await rm(path);
      return isOurs;
    },
  };
}

export function openHooks(host: Host, path: string): Promise<HooksFile> {
  return host.hooks.kind === "json" ? openJson(host, host.hooks, path) : openPlugin(host.hooks, path);
}
