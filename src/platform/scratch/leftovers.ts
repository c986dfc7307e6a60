import { lstatSync, readdirSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf } from "../errors.js";
import { stateFolder } from "../paths.js";

const CACHE_LIFE_MS = 14 * 24 * 3600_000;

/** Copies go to the temporary folder, under this prefix, when the state folder's path is not plain. */
export const TEMPORARY_PREFIX = "credence-";

/** It has no hidden folder, which web servers and globs pass over, and nothing that a shell would need quoted. */
export function isPlain(path: string): boolean {
  return !/\/\.|[^\w/.+-]/.test(path);
}

export function plainTemporaryFolder(): string {
  return isPlain(tmpdir()) ? tmpdir() : "/tmp";
}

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
  const elsewhere = isPlain(realpathSync(folder))
    ? []
    : readdirSync(plainTemporaryFolder()).filter((name) => name.startsWith(`${TEMPORARY_PREFIX}copy-`));
  const paths = [
    ...readdirSync(folder).map((name) => join(folder, name)),
    ...elsewhere.map((name) => join(plainTemporaryFolder(), name)),
  ];
  return paths.flatMap((path) => {
    const owner = /copy-(\d+)-[^/]*$/.exec(path)?.[1];
    const { mtimeMs: usedAt = now, uid } = lstatSync(path, { throwIfNoEntry: false }) ?? {};
    if (uid !== process.getuid?.()) return [];
    return (owner ? !isRunning(Number(owner)) : now - usedAt > CACHE_LIFE_MS) ? [path] : [];
  });
}

/** Removes what `listStaleScratch` lists, and gives the paths. Links are removed, never followed. */
export async function removeStaleScratch(now: number = Date.now()): Promise<string[]> {
  const stale = listStaleScratch(now);
  for (const path of stale) await rm(path, { recursive: true, force: true, maxRetries: 2 });
  return stale;
}
