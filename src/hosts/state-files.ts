import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { credenceHome, stateFolder } from "../platform/paths.js";

// Trust and turn state describe one machine, so they stay out of the store, which a team may share.
// Plain files also let a quiet turn pass without opening a database.
export type StateKind = "projects" | "conversations";

/** After FNV-1a, because node:crypto is slow to load. It names things, and guards nothing. */
export function fingerprint(text: string): string {
  let [low, high] = [0x811c9dc5, 0x01000193];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ low, 0x5bd1e995) ^ (high >>> 15);
  }
  return [low, high].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

function labelOf(key: string): string {
  return basename(key).replace(/\W+/g, "-").slice(0, 40);
}

export function statePath(kind: StateKind, key: string): string {
  return join(credenceHome(), kind, `${labelOf(key)}-${fingerprint(key)}.json`);
}

function namesIn(kind: StateKind): string[] {
  const folder = join(credenceHome(), kind);
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** The files whose keys may end in `name`. */
export function statePathsLike(kind: StateKind, name: string): string[] {
  const label = `${labelOf(name)}-`;
  return namesIn(kind).flatMap((file) =>
    file.startsWith(label) && file.endsWith(".json") ? join(credenceHome(), kind, file) : [],
  );
}

/** Undefined for a file that is absent or damaged. */
export function readState<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8")) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeState(kind: StateKind, key: string, json: string): void {
  stateFolder(kind);
  const path = statePath(kind, key);
  writeFileSync(`${path}.${process.pid}`, json, { mode: 0o600 });
  renameSync(`${path}.${process.pid}`, path);
}

export function statePaths(kind: StateKind): string[] {
  return namesIn(kind).map((name) => join(credenceHome(), kind, name));
}

export function listState<T>(kind: StateKind): T[] {
  return statePaths(kind).flatMap((path) => (path.endsWith(".json") ? (readState<T>(path) ?? []) : []));
}
