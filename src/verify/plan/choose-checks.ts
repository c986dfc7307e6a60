import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Check } from "../../platform/config/check.js";
import type { CommandCheck } from "../../platform/config/checks/command.js";
import { CONFIG_FILE, type Config, MAX_CONFIG_BYTES, parseConfig } from "../../platform/config/config.js";
import { ownEditsBetween } from "../../platform/config/own-edits.js";
import { CredenceError, messageOf } from "../../platform/errors.js";
import { readTextFile } from "../../platform/files.js";
import type { Finding } from "../../records/verdict.js";
import type { Change } from "../change/change.js";
import type { VerifyOptions } from "../options.js";
import { detectChecks } from "./detect/detect.js";
import { droppedTests } from "./dropped-tests.js";
import { loosenings, wantsDetection } from "./loosening.js";

/** What the work is judged by. The work itself has no say in it. */
export interface ChosenChecks {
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
  if (!mayBringMore) return known.filter((check) => !isGone(check));
  const tested = new Set(known.filter(({ kind }) => kind === "test").map(({ cwd }) => cwd));
  const added = (await on("work")).filter(
    (check) => !tested.has(check.cwd) && !known.some(({ name }) => name === check.name),
  );
  return [...known.filter((check) => !isGone(check)), ...added];
}

interface Choice {
  config: Config;
  /** It is the working copy, since the base has none that can be used. */
  isNew?: boolean;
  findings?: Finding[];
}

/** During an agent's turn the file counts as it stood at the prompt, but for the user's own edits that loosen nothing. */
async function configInTurn(
  change: Change,
  before: Config,
  atBase: string | null,
  now: string,
): Promise<Choice> {
  const about = { file: CONFIG_FILE, line: 1 };
  let working: Config;
  try {
    working = parseConfig(now);
  } catch (error) {
    return {
      config: before,
      findings: [{ ...about, kind: "config-broken", severity: "fault", message: messageOf(error) }],
    };
  }
  const [looser] = loosenings(before, working, await detect(change));
  if (!looser) return { config: ownEditsBetween(change.root, atBase, now) ? working : before };
  // Where the base has the file, `diff` reports the edit.
  const message = `The new ${CONFIG_FILE} does not count for this turn: ${looser}.`;
  return {
    config: before,
    findings: atBase === null ? [{ ...about, kind: "check-dropped", severity: "doubt", message }] : [],
  };
}

/** Whoever did the work could have written these, so they count only once they are committed. */
function withoutAllow(choice: Choice): Choice {
  if (choice.config.allow.length === 0) return choice;
  const message = `\`allow\` in ${CONFIG_FILE} does not count until the file is committed.`;
  const finding: Finding = { kind: "config-changed", severity: "info", file: CONFIG_FILE, line: 1, message };
  return { ...choice, config: { ...choice.config, allow: [] }, findings: [finding] };
}

async function configOf(change: Change, duringTurn = false): Promise<Choice> {
  const path = join(change.root, CONFIG_FILE);
  const now = existsSync(path) ? await readTextFile(path, MAX_CONFIG_BYTES) : null;
  if (now === null && !duringTurn && existsSync(join(change.root, "credence.yml"))) {
    throw new CredenceError("bad-config", `credence.yml is not read. Rename it to ${CONFIG_FILE}.`);
  }
  // This also covers a file that git ignores: the user's private set-up, and no part of the work.
  if (!change.files.some((file) => file.path === CONFIG_FILE || file.oldPath === CONFIG_FILE)) {
    const choice = { config: parseConfig(now ?? "") };
    const mayBeHidden = change.files.some((file) => file.path === ".gitignore");
    return mayBeHidden && (await change.read("base", CONFIG_FILE)) === null ? withoutAllow(choice) : choice;
  }
  const atBase = await change.read("base", CONFIG_FILE);
  let before: Config;
  try {
    before = parseConfig(atBase ?? "", `${CONFIG_FILE} at the base`);
  } catch {
    return withoutAllow({ config: parseConfig(now ?? ""), isNew: true });
  }
  if (now === null) return { config: before };
  if (duringTurn) return configInTurn(change, before, atBase, now);
  // A mistake in the file that the user is looking at is reported even when the base's copy counts.
  const working = parseConfig(now);
  const isOwn = ownEditsBetween(change.root, atBase, now) !== null;
  if (atBase !== null) return { config: isOwn ? working : before };
  return isOwn ? { config: working, isNew: true } : withoutAllow({ config: working, isNew: true });
}

export async function chooseChecks(
  change: Change,
  options: Pick<VerifyOptions, "config" | "checks" | "duringTurn">,
): Promise<ChosenChecks> {
  const {
    config,
    isNew,
    findings = [],
  }: Choice = options.config ? { config: options.config } : await configOf(change, options.duringTurn);
  const listed = options.checks ?? config.verify ?? [];
  const detects = !options.checks && wantsDetection(config);
  const isListed = (found: CommandCheck): boolean =>
    listed.some((check) => check.type === "command" && check.run === found.run && check.cwd === found.cwd);
  const detected = detects ? (await detect(change)).filter((check) => !isListed(check)) : [];
  const checks: Check[] = [...detected, ...listed];
  if (isNew && !options.checks && !detects)
    findings.push(...droppedTests(checks, await detect(change), change.root));
  if (!checks.some(({ type }) => type === "diff")) {
    checks.push(config.verify?.find(({ type }) => type === "diff") ?? { type: "diff" });
  }
  return { config, checks, detected, given: options.checks !== undefined, findings };
}
