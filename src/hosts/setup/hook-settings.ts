import { isDeepStrictEqual } from "node:util";
import { packagePath } from "../../platform/paths.js";
import { shellQuote } from "../../platform/process.js";
import type { HostName } from "../hook-event.js";
import { HOSTS, type Scope } from "./host-table.js";
import { isObject, type Json, type SettingsFile } from "./settings-file.js";

export function isOurCommand(command: string): boolean {
  return /\bcredence(?:\.cjs)?['"]? hook (?:claude|codex|gemini|cursor|copilot)\b/.test(command);
}

export interface Registered {
  handler: Json;
  command: string;
  /** Where it stands in the file. */
  path: (string | number)[];
}

/** How a shell reaches Credence: this very installation, or for a team whichever is on PATH. */
export function launcher(scope: Scope): string {
  return scope === "shared"
    ? "credence"
    : [process.execPath, packagePath("dist/credence.cjs")].map(shellQuote).join(" ");
}

/** Gemini CLI takes any exit code above 1 for a block, so a missing program would trap its agent. */
export function hookCommand(name: HostName, scope: Scope): string {
  const guard = scope === "shared" ? "command -v credence >/dev/null || exit 0; " : "";
  return `${guard}${launcher(scope)} hook ${name} || exit 1`;
}

function listAt(file: SettingsFile, ...path: (string | number)[]): unknown[] {
  const value = file.get(...path);
  return Array.isArray(value) ? value : [];
}

/** Credence's handlers for one event, whoever wrote them. */
export function registered(file: SettingsFile, name: HostName, event: string): Registered[] {
  const top = ["hooks", event];
  const lists = HOSTS[name].grouped
    ? listAt(file, ...top).map((_, index) => [...top, index, "hooks"])
    : [top];
  return lists.flatMap((list) =>
    listAt(file, ...list).flatMap((handler, index) => {
      const command = isObject(handler) ? String(handler.command ?? handler.bash) : "";
      return isObject(handler) && isOurCommand(command) ? { handler, command, path: [...list, index] } : [];
    }),
  );
}

/** Removes an entry, and each list or group that held nothing else. */
function prune(file: SettingsFile, path: (string | number)[]): void {
  const parent = path.slice(0, -1);
  const isGroupList = path.length === 4;
  const isAlone = parent.length > 0 && (isGroupList || Object.keys(file.get(...parent) ?? {}).length === 1);
  if (isAlone) prune(file, parent);
  else file.set(path, undefined);
}

export function removeHooks(file: SettingsFile, name: HostName): void {
  for (const event of HOSTS[name].events)
    for (const { path } of registered(file, name, event).reverse()) prune(file, path);
}

/** A handler that is already there is updated where it stands, because Codex ties its trust to the place. */
export function addHooks(file: SettingsFile, name: HostName, scope: Scope): void {
  const { events, grouped, handler } = HOSTS[name];
  const wanted = handler(hookCommand(name, scope));
  if (!isObject(file.get("hooks") ?? {})) throw file.unusable('"hooks" is not an object');
  if (!grouped && file.get("version") === undefined) file.set(["version"], 1);
  if (file.get("hooks") === null) file.set(["hooks"], {});
  for (const event of events) {
    if (!Array.isArray(file.get("hooks", event) ?? [])) throw file.unusable(`"hooks.${event}" is not a list`);
    const [first, ...spare] = registered(file, name, event);
    for (const { path } of spare.reverse()) prune(file, path);
    const entry = grouped ? { hooks: [wanted] } : wanted;
    if (first) {
      const updated = { ...first.handler, ...wanted };
      if (!isDeepStrictEqual({ ...first.handler }, updated)) file.set(first.path, updated);
    } else if (file.get("hooks", event)) file.set(["hooks", event, -1], entry);
    else file.set(["hooks", event], [entry]);
  }
}
