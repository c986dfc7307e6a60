import { DEFAULT_THRESHOLDS, resolveThresholds, type Thresholds } from "../confidence/index.js";
import { loadConfig } from "../platform/config/config.js";
import { editConfig } from "../platform/config/edit.js";
import { suggest } from "../platform/config/issues.js";
import { CredenceError, isCredenceError, messageOf } from "../platform/errors.js";

/** A threshold is the floor of a band, which may be named by its action or by its level. */
const NAMES = new Map<string, keyof Thresholds>([
  ["proceed", "proceed"],
  ["high", "proceed"],
  ["note", "note"],
  ["moderate", "note"],
  ["clarify", "clarify"],
  ["low", "clarify"],
  // The work halts below the floor of `clarify`, so that is the same line.
  ["halt", "clarify"],
]);

function refuse(message: string): never {
  throw new CredenceError("bad-input", message);
}

function parseValue(given: number | string): number {
  const [, digits, percent] = /^(\d+(?:[.,]\d*)?|\.\d+)(%?)$/.exec(String(given).trim()) ?? [];
  if (digits === undefined) refuse(`A threshold is a number from 0 to 1, such as 0.8, not "${given}".`);
  return Number((Number(digits.replace(",", ".")) / (percent ? 100 : 1)).toFixed(6));
}

export async function getThresholds(cwd: string): Promise<Thresholds> {
  return (await loadConfig(cwd)).thresholds;
}

/** Saves one threshold in credence.yaml, and resolves to all three. Refuses one that is out of order. */
export async function setThreshold(cwd: string, level: string, given: number | string): Promise<Thresholds> {
  const key = NAMES.get(level.trim().toLowerCase());
  if (!key) refuse(`There is no threshold "${level}".${suggest(level, Object.keys(DEFAULT_THRESHOLDS))}`);
  const value = parseValue(given);
  // The file may be invalid because of the very threshold that is being set. The edit validates it again.
  const current = await getThresholds(cwd).catch((error) =>
    isCredenceError(error) ? undefined : Promise.reject(error),
  );
  try {
    if (current) resolveThresholds({ ...current, [key]: value });
  } catch (error) {
    refuse(`${messageOf(error)} Nothing was saved.`);
  }
  return (await editConfig(cwd, [{ path: ["thresholds", key], value }])).config.thresholds;
}
