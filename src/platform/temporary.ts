import { spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface TemporaryFolder {
  path: string;
  /** Never throws. */
  remove(): Promise<void>;
}

// Its input is a pipe from us, so the read returns however we die. What still writes there is ending too.
const CLEANER = 'read _; for try in 1 2 3; do [ -e "$1" ] || exit; rm -rf -- "$1" || sleep 1; done';

/** A new empty folder, `NAME-PID-…` in `parent`, that goes even if this process or thread is killed outright. */
export function temporaryFolder(name: string, parent: string = tmpdir()): TemporaryFolder {
  const path = join(parent, `${name}-${process.pid}-${Math.random().toString(36).slice(2, 12)}`);
  const cleaner = spawn("/bin/sh", ["-c", CLEANER, "sh", path], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  }).on("error", () => {});
  cleaner.unref();
  (cleaner.stdin as Socket | undefined)?.unref();
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch (error) {
    cleaner.kill();
    throw error;
  }
  return {
    path,
    async remove() {
      await rm(path, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
      cleaner.stdin?.destroy();
    },
  };
}

/** Lends a temporary folder to one piece of work. */
export async function withTemporaryFolder<T>(
  name: string,
  work: (path: string) => Promise<T>,
  parent?: string,
): Promise<T> {
  const { path, remove } = temporaryFolder(name, parent);
  try {
    return await work(path);
  } finally {
    await remove();
  }
}
