import { existsSync, realpathSync } from "node:fs";
import { rm, rmdir } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { CredenceError } from "../../platform/errors.js";
import { readTextFile, writeFileAtomic } from "../../platform/files.js";
import { findProgram } from "../../platform/process.js";
import { HOST_NAMES, type HostName } from "../hook-event.js";
import { commandText, SIGNATURE } from "./command-file.js";
import { addHooks, removeHooks } from "./hook-settings.js";
import { HOSTS, pathOf, type Scope } from "./host-table.js";
import { SettingsFile } from "./settings-file.js";

export interface InstalledHost {
  name: HostName;
  /** The files that hold the hooks and the slash command. The command is null if the user has one of that name. */
  hooks: string;
  command: string | null;
  changed: boolean;
}

/** The hosts that are on PATH, or that have settings in the user's home or in the repository. */
export function findHosts(root: string): HostName[] {
  return HOST_NAMES.filter((name) => {
    const { programs, home } = HOSTS[name];
    return (
      programs.some((program) => findProgram(program)) ||
      existsSync(home()) ||
      existsSync(join(root, `.${name}`))
    );
  });
}

/** A repository's own links must not steer a write out of it. */
function placeOf(name: HostName, file: "hooksFile" | "commandFile", scope: Scope, root: string): string {
  const path = pathOf(name, file, scope, root);
  let existing = path;
  while (!existsSync(existing)) existing = dirname(existing);
  if (scope === "personal" || `${realpathSync(existing)}${sep}`.startsWith(`${realpathSync(root)}${sep}`))
    return path;
  throw new CredenceError(
    "bad-settings",
    `${existing} is a link that leads out of the repository. Remove it, or leave out --shared.`,
  );
}

async function textAt(path: string): Promise<string | undefined> {
  return existsSync(path) ? readTextFile(path) : undefined;
}

/** Works out each host's edit, and gives the step that writes them. A file that cannot be used stops all of it. */
export async function prepareInstall(
  names: readonly HostName[],
  scope: Scope,
  root: string,
): Promise<() => Promise<InstalledHost[]>> {
  const plans = await Promise.all(
    names.map(async (name) => {
      const settings = await SettingsFile.open(placeOf(name, "hooksFile", scope, root));
      addHooks(settings, name, scope);
      const command = placeOf(name, "commandFile", scope, root);
      return { name, settings, command, old: await textAt(command) };
    }),
  );
  return () =>
    Promise.all(
      plans.map(async ({ name, settings, command, old }) => {
        const isOurs = old === undefined || old.includes(SIGNATURE);
        const isStale = isOurs && old !== commandText(name, scope);
        if (isStale) await writeFileAtomic(command, commandText(name, scope));
        return {
          name,
          hooks: settings.path,
          command: isOurs ? command : null,
          changed: (await settings.save()) || isStale,
        };
      }),
    );
}

/** Takes Credence's entries out of every host's files in one scope. Resolves to the files that it changed. */
export async function removeFromHosts(scope: Scope, root: string): Promise<string[]> {
  const files = await Promise.all(
    HOST_NAMES.map(async (name) => ({
      name,
      settings: await SettingsFile.open(placeOf(name, "hooksFile", scope, root)),
    })),
  );
  const changed: string[] = [];
  for (const { name, settings } of files) {
    removeHooks(settings, name);
    if (await settings.save()) {
      changed.push(settings.path);
      const isEmpty = /^\{\s*(?:"version": 1\s*)?\}\s*$/.test((await textAt(settings.path)) ?? "");
      if (isEmpty && realpathSync(settings.path) === settings.path) await rm(settings.path);
    }
    const command = placeOf(name, "commandFile", scope, root);
    if (!(await textAt(command))?.includes(SIGNATURE)) continue;
    await rm(command);
    await rmdir(dirname(command)).catch(() => {});
    changed.push(command);
  }
  return changed;
}
