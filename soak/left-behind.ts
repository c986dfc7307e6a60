import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 15_000;

/** The processes that work in one of the folders, or name one. */
function processesIn(folders: readonly string[]): string[] {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const about = `${readlinkSync(`/proc/${pid}/cwd`)} ${readFileSync(`/proc/${pid}/cmdline`, "utf8")}`;
      return folders.some((folder) => about.includes(folder)) ? about : [];
    } catch {
      return [];
    }
  });
}

/** After a command has ended, however it did: no process, scratch copy or temporary folder of it may stay. */
export async function expectNothingLeft(
  { TMPDIR = "", CREDENCE_HOME = "" }: NodeJS.ProcessEnv,
  cwd?: string,
) {
  const scratch = join(CREDENCE_HOME, "scratch");
  const left = () => [
    ...readdirSync(TMPDIR),
    ...(existsSync(scratch) ? readdirSync(scratch).filter((name) => name.startsWith("copy-")) : []),
    ...processesIn([TMPDIR, CREDENCE_HOME, ...(cwd ? [cwd] : [])]),
  ];
  for (const deadline = Date.now() + PATIENCE_MS; left().length > 0 && Date.now() < deadline; )
    await sleep(20);
  assert.deepEqual(left(), []);
}
