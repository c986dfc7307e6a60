import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Check } from "../platform/config/check.js";
import type { CommandCheck } from "../platform/config/checks/command.js";
import { CONFIG_FILE, type Config, MAX_CONFIG_BYTES, parseConfig } from "../platform/config/config.js";
import { ownEditsBetween } from "../platform/config/own-edits.js";
import { CredenceError, isCredenceError } from "../platform/errors.js";
import { readTextFile } from "../platform/files.js";
import type { Finding } from "../records/verdict.js";
import { detectChecks } from "./detect/detect.js";
import { loosenings } from "./diff/loosening.js";
import { droppedTests } from "./dropped-tests.js";
import type { VerifyOptions } from "./options.js";
import type { Change } from "./oracle.js";

/** What the work is judged by. The work itself has no say in it. */
export interface Judges {
  config: Config;
  checks: Check[];
  /** Those of the checks that nobody wrote down. */
  detected: Check[];
  /** The caller chose the checks for this very task. */
  given: boolean;
  findings: Finding[];
}

/** The base's checks. A project that had no tests there is held to those that the work brought. */
async function detect(change: Change): Promise<CommandCheck[]> {
  const on = (side: "base" | "work"): Promise<CommandCheck[]> =>
    detectChecks({ list: () => change.list(side), read: (path) => change.read(side, path) }, change.root);
  const known = await on("base");
  const isGone = ({ cwd }: CommandCheck): boolean => cwd !== undefined && !existsSync(join(change.root, cwd));
  const mayBringMore =
    !known.some(({ kind }) => kind === "test") ||
    change.files.some(
      ({ path, status }) =>
        /(^|\/)package\.json$/.test(path) || (status !== "modified" && /test|\.(toml|mod|xml)$/i.test(path)),
    );
  if (!mayBringMore) return known;
  const tested = new Set(known.filter(({ kind }) => kind === "test").map(({ cwd }) => cwd));
  const added = (await on("work")).filter(
    (check) => !tested.has(check.cwd) && !known.some(({ name }) => name === check.name),
  );
  return [...known.filter((check) => !isGone(check)), ...added];
}

async function configOf(change: Change, duringTurn = false): Promise<{ config: Config; isNew: boolean }> {
  const path = join(change.root, CONFIG_FILE);
  const atBase = await change.read("base", CONFIG_FILE);
  const now = existsSync(path) ? await readTextFile(path, MAX_CONFIG_BYTES) : null;
  // A mistake in the file that the user is looking at is reported even when the base's copy counts.
  const working = parseConfig(now ?? "");
  if (atBase === null || atBase === now) return { config: working, isNew: atBase === null };
  try {
    const before = parseConfig(atBase, `${CONFIG_FILE} at the base`);
    const isOwn = now !== null && ownEditsBetween(change.root, atBase, now) !== null;
    const counts = isOwn && !(duringTurn && loosenings(before, working, await detect(change)).length > 0);
    return { config: counts ? working : before, isNew: false };
  } catch (error) {
    if (now !== null && isCredenceError(error)) return { config: working, isNew: true };
    throw new CredenceError(
      "bad-config",
      `${(error as Error).message}\nCommit its removal or a mended copy.`,
    );
  }
}

/** A list that only tunes `diff` or adds `strength` names no command, and so leaves detection on. */
function wantsDetection({ verify, detect }: Config): boolean {
  return (
    detect ??
    (!verify || (verify.length > 0 && verify.every(({ type }) => type === "diff" || type === "strength")))
  );
}

export async function chooseJudges(
  change: Change,
  options: Pick<VerifyOptions, "config" | "checks" | "duringTurn">,
): Promise<Judges> {
  const { config, isNew } = options.config
    ? { config: options.config, isNew: false }
    : await configOf(change, options.duringTurn);
  const listed = options.checks ?? config.verify ?? [];
  const detects = !options.checks && wantsDetection(config);
  const isListed = (found: CommandCheck): boolean =>
    listed.some((check) => check.type === "command" && check.run === found.run && check.cwd === found.cwd);
  const detected = detects ? (await detect(change)).filter((check) => !isListed(check)) : [];
  const checks: Check[] = [...detected, ...listed];
  const findings =
    isNew && !options.checks && !detects ? await droppedTests(checks, await detect(change), change) : [];
  if (!checks.some(({ type }) => type === "diff")) {
    checks.push(config.verify?.find(({ type }) => type === "diff") ?? { type: "diff" });
  }
  return { config, checks, detected, given: options.checks !== undefined, findings };
}
