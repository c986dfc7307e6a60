import { existsSync, realpathSync } from "node:fs";
import { rm, rmdir } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { CredenceError } from "../../platform/errors.js";
import { readTextFile, writeFileAtomic } from "../../platform/files.js";
import { findProgram } from "../../platform/process.js";
import { HOSTS } from "../adapters/index.js";
import { type Host, pathOf, type Scope } from "../host.js";
import { commandText } from "./command-file.js";
import { hookCommand, SIGNATURE } from "./hook-command.js";
import { openHooks } from "./hooks-file.js";

export interface InstalledHost {
  name: string;
  /** The files that hold the hooks and the slash command. The command is null if the user has one of that name. */
  hooks: string;
  command: string | null;
  changed: boolean;
}

/** The hosts that are on PATH, or that have settings in the user's home or in the repository. */
export function findHosts(root: string): Host[] {
  return HOSTS.filter(
    ({ name, programs, home }) =>
      programs.some((program) => findProgram(program)) ||
      existsSync(home(process.env)) ||
      existsSync(join(root, `.${name}`)),
  );
}

/** A repository's own links must not steer a write out of it. */
function placeOf(host: Host, file: "hooksFile" | "commandFile", scope: Scope, root: string): string {
  const path = pathOf(host, file, scope, root);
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
  hosts: readonly Host[],
  scope: Scope,
  root: string,
): Promise<() => Promise<InstalledHost[]>> {
  const plans = await Promise.all(
    hosts.map(async (host) => {
      const hooks = await openHooks(host, placeOf(host, "hooksFile", scope, root));
      hooks.add(hookCommand(host, scope));
      const command = placeOf(host, "commandFile", scope, root);
      return { host, hooks, command, old: await textAt(command) };
    }),
  );
  return () =>
    Promise.all(
      plans.map(async ({ host, hooks, command, old }) => {
        const isOurs = old === undefined || old.includes(SIGNATURE);
        const isStale = isOurs && old !== commandText(host, scope);
        if (isStale) await writeFileAtomic(command, commandText(host, scope));
        return {
          name: host.name,
          hooks: hooks.path,
          command: isOurs ? command : null,
          changed: (await hooks.save()) || isStale,
        };
      }),
    );
}

/** Takes Credence's entries out of every host's files in one scope. Resolves to the files that it changed. */
export async function removeFromHosts(scope: Scope, root: string): Promise<string[]> {
  const files = await Promise.all(
    HOSTS.map(async (host) => ({
      host,
      hooks: await openHooks(host, placeOf(host, "hooksFile", scope, root)),
    })),
  );
  const changed: string[] = [];
  for (const { host, hooks } of files) {
    if (await hooks.remove()) changed.push(hooks.path);
    const command = placeOf(host, "commandFile", scope, root);
    if (!(await textAt(command))?.includes(SIGNATURE)) continue;
    await rm(command);
    await rmdir(dirname(command)).catch(() => {});
    changed.push(command);
  }
  return changed;
}
