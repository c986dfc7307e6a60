import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { pause } from "./pause.js";

/** A file's time comes from a coarser clock than ours, and some file systems keep whole seconds. */
const CLOCK_SLACK_MS = 10;
const COARSE_SLACK_MS = 2000;

export interface Walk {
  /** Files whose content the caller knows by other means, by their full paths. */
  known: ReadonlySet<string>;
  /** When to stop looking, and take it that something has changed. */
  until: number;
  signal?: AbortSignal;
}

function orAbsent<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** Whether anything in these folders, or behind a link in them, was written, added or removed after `time`. */
export async function changedSince(folders: readonly string[], time: number, walk: Walk): Promise<boolean> {
  const isNew = (path: string): boolean => {
    const at = orAbsent(() => statSync(path).ctimeMs) ?? 0;
    return at > time - (at % 1000 === 0 ? COARSE_SLACK_MS : CLOCK_SLACK_MS);
  };
  const realOf = (path: string): string[] => orAbsent(() => [realpathSync.native(path)]) ?? [];
  // A set visits what is added while it is being read, and nothing twice.
  const places = new Set(folders.flatMap(realOf));
  for (const place of places) {
    if (isNew(place) || Date.now() > walk.until) return true;
    const entries: Dirent[] = orAbsent(() => readdirSync(place, { withFileTypes: true })) ?? [];
    for (const entry of entries) {
      const path = `${place}/${entry.name}`;
      if (entry.name === ".git") continue;
      if (entry.isDirectory()) places.add(path);
      else if (entry.isSymbolicLink()) for (const target of realOf(path)) places.add(target);
      else if (!walk.known.has(path) && isNew(path)) return true;
    }
    await pause(walk.signal);
  }
  return false;
}
