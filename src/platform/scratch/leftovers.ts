import { readdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { codeOf } from "../errors.js";
import { stateFolder } from "../paths.js";

const CACHE_LIFE_MS = 14 * 24 * 3600_000;

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Copies whose process has ended, and build and result caches that were not used for two weeks. */
export function listStaleScratch(now: number = Date.now()): string[] {
  const folder = stateFolder("scratch");
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const owner = /^copy-(\d+)-/.exec(name)?.[1];
    const usedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? now;
    return (owner ? !isRunning(Number(owner)) : now - usedAt > CACHE_LIFE_MS) ? [path] : [];
  });
}

/** Removes what `listStaleScratch` lists, and gives the paths. Links are removed, never followed. */
export async function removeStaleScratch(now: number = Date.now()): Promise<string[]> {
  const stale = listStaleScratch(now);
  for (const path of stale) await rm(path, { recursive: true, force: true, maxRetries: 2 });
  return stale;
}
