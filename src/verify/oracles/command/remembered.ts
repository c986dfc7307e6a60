// What earlier runs showed. All of it can be learned again, so a file that is damaged or too old is as good as absent.
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../../platform/digest.js";
import { writeFileAtomic } from "../../../platform/files.js";
import { stateFolder } from "../../../platform/paths.js";

const DAY_MS = 24 * 3600_000;
/** A result rests on more than can be seen from here, such as services and the date. */
const LIFE_MS = { results: DAY_MS, suites: 90 * DAY_MS };

type Shelf = keyof typeof LIFE_MS;

function isExpired(shelf: Shelf, path: string): boolean {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > LIFE_MS[shelf];
}

export function recall<T>(shelf: Shelf, key: unknown): T | undefined {
  try {
    const path = join(stateFolder("test-runs", shelf), digest(key));
    const { checksum, value } = JSON.parse(readFileSync(path, "utf8"));
    return checksum === digest(value) && !isExpired(shelf, path) ? value : undefined;
  } catch {
    return undefined;
  }
}

export async function remember(shelf: Shelf, key: unknown, value: unknown): Promise<void> {
  try {
    const folder = stateFolder("test-runs", shelf);
    for (const path of readdirSync(folder).map((name) => join(folder, name)))
      if (isExpired(shelf, path)) rmSync(path, { force: true });
    await writeFileAtomic(join(folder, digest(key)), JSON.stringify({ checksum: digest(value), value }));
  } catch {
    // A full disk costs only time.
  }
}

/** Of one test command. It orders and sizes runs, and excuses nothing. */
export interface SuiteHistory {
  /** How long the whole took, or had taken when it was stopped. */
  whole?: { ms: number; at: number };
  fileMs: Record<string, number>;
  /** The ids of tests that have both failed and passed on one tree. */
  flaky: string[];
  /** For a source file, the test files that a change to it has broken. */
  brokenBy: Record<string, string[]>;
}
