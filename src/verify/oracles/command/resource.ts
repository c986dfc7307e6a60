import { readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { digest } from "../../../platform/digest.js";
import { codeOf } from "../../../platform/errors.js";
import { stateFolder } from "../../../platform/paths.js";
import { isRunning } from "../../../platform/scratch/leftovers.js";

const POLL_MS = 50;

/** A lock is a link whose target is its holder's process id, made in one step. */
function take(path: string): boolean {
  try {
    symlinkSync(String(process.pid), path);
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
}

function isAbandoned(path: string): boolean {
  try {
    return !isRunning(Number(readlinkSync(path)));
  } catch {
    return false;
  }
}

/** Removes a dead process's lock. A second lock keeps two rescuers from removing a live one. */
function rescue(path: string): void {
  const guard = `${path}.rescue`;
  if (isAbandoned(guard)) rmSync(guard, { force: true });
  if (!take(guard)) return;
  if (isAbandoned(path)) rmSync(path, { force: true });
  rmSync(guard, { force: true });
}

/** Runs `work` while no other check of this user holds the named resource. Throws if the wait outlasts the deadline. */
export async function withResource<T>(
  name: string | undefined,
  { signal, deadline, progress }: { signal: AbortSignal; deadline: number; progress(line: string): void },
  work: () => Promise<T>,
): Promise<T> {
  if (name === undefined) return work();
  const path = join(stateFolder("locks"), digest(name).slice(0, 32));
  for (let tries = 0; !take(path); tries++) {
    if (Date.now() >= deadline) throw new Error(`the time budget ran out while waiting for "${name}"`);
    if (tries === 0) progress(`Waiting for "${name}"`);
    if (isAbandoned(path)) rescue(path);
    await sleep(POLL_MS, undefined, { signal });
  }
  try {
    return await work();
  } finally {
    rmSync(path, { force: true });
  }
}
