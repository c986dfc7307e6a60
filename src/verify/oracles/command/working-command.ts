// Which of a project's possible test commands worked, when the first did not. It is only ever a hint for their order.
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { digest } from "../../../platform/digest.js";
import { writeFileAtomic } from "../../../platform/files.js";
import { stateFolder } from "../../../platform/paths.js";

/** After this the first command gets another try, in case the machine has gained what it lacked. */
const KEPT_MS = 24 * 3600_000;

function placeOf(key: unknown): string {
  return join(stateFolder("scratch"), `command-${digest(key).slice(0, 32)}.txt`);
}

export async function recallWorking(key: unknown): Promise<string | undefined> {
  try {
    const path = placeOf(key);
    return Date.now() - (await stat(path)).mtimeMs < KEPT_MS ? await readFile(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

export function rememberWorking(key: unknown, run: string): Promise<void> {
  return writeFileAtomic(placeOf(key), run).catch(() => {});
}
