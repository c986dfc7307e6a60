import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { CredenceError, messageOf } from "./errors.js";

/** Where all state lives. It is never the repository. */
export function credenceHome(env: NodeJS.ProcessEnv = process.env): string {
  if (env.CREDENCE_HOME) return resolve(env.CREDENCE_HOME);
  if (env.XDG_STATE_HOME) return join(env.XDG_STATE_HOME, "credence");
  const state = process.platform === "darwin" ? "Library/Application Support" : ".local/state";
  return join(homedir(), state, "credence");
}

/** A folder under the state folder, created for the user's eyes only if it is missing. */
export function stateFolder(...parts: string[]): string {
  const folder = join(credenceHome(), ...parts);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (cause) {
    const message = `Cannot create ${folder} (${messageOf(cause)}). Set CREDENCE_HOME to a folder that you can write to.`;
    throw new CredenceError("home-unusable", message, { cause });
  }
  return folder;
}

/** A path inside the installed package, the same from source and from the bundle. */
export function packagePath(...parts: string[]): string {
  let folder = import.meta.dirname;
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return join(folder, ...parts);
}
