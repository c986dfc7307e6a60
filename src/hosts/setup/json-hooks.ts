import { isDeepStrictEqual } from "node:util";
import { eventsOf, type Host, type Json, type JsonHooks } from "../host.js";
import { isOurCommand } from "./hook-command.js";
import { isObject, type SettingsFile } from "./settings-file.js";

interface Registered {
  handler: Json;
  command: string;
  /** Where it stands in the file. */
  path: (string | number)[];
}

function listAt(file: SettingsFile, ...path: (string | number)[]): unknown[] {
  const value = file.get(...path);
  return Array.isArray(value) ? value : [];
}

/** Credence's handlers for one event, whoever wrote them. */
export function registered(file: SettingsFile, { grouped }: JsonHooks, event: string): Registered[] {
  const top = ["hooks", event];
  const lists = grouped ? listAt(file, ...top).map((_, index) => [...top, index, "hooks"]) : [top];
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

export function removeHooks(file: SettingsFile, host: Host, hooks: JsonHooks): void {
  for (const { name } of eventsOf(host))
    for (const { path } of registered(file, hooks, name).reverse()) prune(file, path);
}

/** A handler that is already there is updated where it stands, because a host may tie its trust to the place. */
export function addHooks(file: SettingsFile, host: Host, hooks: JsonHooks, command: string): void {
  const { grouped, handler, editTools } = hooks;
  const wanted = handler(command);
  if (!isObject(file.get("hooks") ?? {})) throw file.unusable('"hooks" is not an object');
  if (!grouped && file.get("version") === undefined) file.set(["version"], 1);
  if (file.get("hooks") === null) file.set(["hooks"], {});
  for (const { kind, name: event } of eventsOf(host)) {
    if (!Array.isArray(file.get("hooks", event) ?? [])) throw file.unusable(`"hooks.${event}" is not a list`);
    const [first, ...spare] = registered(file, hooks, event);
    for (const { path } of spare.reverse()) prune(file, path);
    const entry = {
      ...(kind === "edit" && { matcher: editTools }),
      ...(grouped ? { hooks: [wanted] } : wanted),
    };
    if (first) {
      const updated = { ...first.handler, ...wanted };
      if (!isDeepStrictEqual({ ...first.handler }, updated)) file.set(first.path, updated);
    } else if (file.get("hooks", event)) file.set(["hooks", event, -1], entry);
    else file.set(["hooks", event], [entry]);
  }
}
