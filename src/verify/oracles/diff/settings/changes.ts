import { LANGUAGES } from "../../../../languages/index.js";
import type { Settings } from "../../../../languages/language.js";
import { baseName, isRunnerSettingsPath, isTestPath } from "../../../../languages/paths.js";
import { groupBy, without } from "../../lists.js";
import type { Edit } from "../edit.js";
import { entriesOf } from "./entries.js";

/** A setting of a check whose values differ between the base and the work. */
export interface SettingChange {
  key: string;
  /** The last part of the key. */
  name: string;
  area: "test" | "lint";
  /** Its value is a shell command, or a runner's arguments. */
  isCommand: boolean;
  removed: string[];
  added: string[];
  line: number;
  /** The values that the file has now, but for those of CI that only name things, such as `ubuntu-latest`. */
  remaining: string;
}

const CHECK_SCRIPT = /(?:^|\/)(?:run[-_]?)?(?:tests?|checks?|lint|ci|verify)\.(?:ba)?sh$/;
const UNRELATED =
  /[dD]ependenc|\.(?:version|groupId|deps)$|^project\.(?!build|properties|profiles)|^(?:exports|files|keywords)\b/;
const COMMAND =
  /^scripts\.(?:pre|post)?(?:(test|check|unit)|verify|ci|lint|type|build|vet)|\.(?:run|script|commands)$/;

/** One pattern for what any language's tools call this. */
export function ofAnyTool(what: keyof Settings, general: RegExp): RegExp {
  const patterns = [general, ...LANGUAGES.flatMap(({ settings }) => settings[what] ?? [])];
  return new RegExp([...new Set(patterns.map(({ source }) => source))].join("|"), "i");
}

export const LINTER: RegExp = ofAnyTool("linters", /\b(?:lint\w*|typecheck)\b/);
export const RUNNER: RegExp = ofAnyTool("runners", /\b(?:tests?|spec|runner)\b(?!\.(?:in|txt)\b)|coverage/);

export const isCi = (path: string): boolean => path.startsWith(".git");

function areaOf(path: string, key: string): Pick<SettingChange, "area" | "isCommand"> | null {
  const [command, forTests] = COMMAND.exec(key) ?? [];
  if (UNRELATED.test(key) || (!command && key.startsWith("scripts."))) return null;
  if (command) return { area: forTests ? "test" : "lint", isCommand: true };
  // A CI job is named after what it runs, which says nothing about its other keys.
  if (isCi(path))
    return /\.(?:if|continue-on-error|allow_failure|when)$/.test(key)
      ? { area: "lint", isCommand: false }
      : null;
  const where = `${baseName(path)} ${key}`;
  const area = LINTER.test(where) ? "lint" : RUNNER.test(where) ? "test" : null;
  return area && { area, isCommand: key.endsWith("opts") || key.endsWith("args") };
}

async function readChanges(edit: Edit): Promise<SettingChange[]> {
  const [before, after] = [
    await entriesOf(edit.oldPath, edit.before),
    await entriesOf(edit.path, edit.after),
  ];
  const [old, now] = [groupBy(before, ({ key }) => key), groupBy(after, ({ key }) => key)];
  const remaining = after
    .filter(({ key }) => !isCi(edit.path) || !/\b(?:name|needs|runs-on|os|stages?)$/.test(key))
    .map(({ value }) => value)
    .join("\n");
  // A new linter, or that of a package that is gone, takes nothing from the checks that there were.
  const hadChecks = edit.status === "deleted" ? isCi(edit.path) : edit.status !== "added";
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((key) => {
    const [was = [], is = []] = [old, now].map((side) => side.get(key)?.map(({ value }) => value) ?? []);
    const [removed, added] = [without(was, is), without(is, was)];
    const area = removed.length + added.length > 0 && areaOf(edit.path, key);
    if (!area || (area.area === "lint" && !hadChecks)) return [];
    const name = key.split(".").at(-1) ?? "";
    const holding = (text = ""): number | undefined =>
      edit.added.find((line) => text && line.text.includes(text))?.number;
    const line =
      (added[0]?.[5] ? holding(added[0]) : undefined) ?? holding(name) ?? edit.hunks[0]?.newStart ?? 1;
    return [{ key, name, ...area, removed, added, line, remaining }];
  });
}

const known = new WeakMap<Edit, Promise<SettingChange[]>>();

/** The changes to what the checks run: scripts, and the settings of runners, linters and type checkers. */
export function settingChanges(edit: Edit): Promise<SettingChange[]> {
  // Settings that are test code are compared as that.
  const isSettings =
    CHECK_SCRIPT.test(edit.path) ||
    (isRunnerSettingsPath(edit.path) && !(edit.language && isTestPath(edit.path)));
  const changes = known.get(edit) ?? (isSettings ? readChanges(edit) : Promise.resolve([]));
  known.set(edit, changes);
  return changes;
}
