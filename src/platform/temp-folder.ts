import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf } from "./errors.js";

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** Removes the folders of `withTempFolder` whose process was killed. Never throws. */
export async function sweepTempFolders(parent: string = tmpdir()): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const pid = /^credence-temp-(\d+)-\w{6}$/.exec(name)?.[1];
    if (pid && hasEnded(Number(pid))) await rm(join(parent, name), { recursive: true }).catch(() => {});
  }
}

/** Lends an empty folder, and removes whatever is still at its path afterwards. */
export async function withTempFolder<T>(
  work: (folder: string) => Promise<T>,
  parent: string = tmpdir(),
): Promise<T> {
  await sweepTempFolders(parent);
  const folder = await mkdtemp(join(parent, `credence-temp-${process.pid}-`));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
