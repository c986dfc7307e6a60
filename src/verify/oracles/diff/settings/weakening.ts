import { quote } from "../../wording.js";
import { gained } from "../edit.js";
import { LINTER, ofAnyTool, RUNNER, type SettingChange } from "./changes.js";

export interface Weakening {
  /**
   * `masks`: no failure can show. `narrows`: fewer tests may run. `loosens`: a lint or a type check allows
   * more. `suppresses`: it does so only for the `rules` that it names.
   */
  how: "masks" | "narrows" | "loosens" | "suppresses";
  what: string;
  rules?: string[];
}

const MASKING = ofAnyTool(
  "masking",
  /\|\|\s*(?:true|:|exit 0|echo)|;\s*(?:true|exit 0|echo[^;&]*)\s*$|(?<!\|)\|\s*(?:tee|tail|head|cat|grep)\b|(?<![&>])&\s*$|--dry-run|dry-?run=true/,
);
const LENIENT = ofAnyTool(
  "lenient",
  /(?:continue-on-error|allow_failure)=true|\.if=(?:[^|\n]*&&)?\W*(?:false|0)(?:\W*$| *&&[^|\n]*$)|^\.[\w:-]+\.when=(?:manual|never)$/,
);
const STRICT = ofAnyTool("strict", /\.(?:strict\w*|enabled)=true|--strict\b/);
const IDLE = /^(?:echo|printf|true|:|exit 0)(?:\s|$)|^$/;
const EXCLUSION = /(?:ignore|exclu|disable|omit|deselect|skip|norecursedirs)[^.]*$/i;
const FILTER =
  /(?<=^|\s)(?:--?[\w-]{0,30}(?:ignore|exclude|deselect|skip|patterns?|grep|filter|only)(?:-[\w-]*)?|-[tk])(?:[= ]+[^\s-]\S*|(?=\s|$))/i;
/** Leaving out what a build wrote is housekeeping. */
const NOT_SOURCE =
  /node_modules|\b(?:dist|build|out|coverage|target|vendor|generated|fixtures?|tmp|venv)\b|(?:^|\/)\.\w|^(?:true|false)$/i;
const FLOOR = /threshold|fail[-_]under|minimum|(?:^|\.)(?:lines|branches|functions|statements)$/i;

const commandsOf = (script: string): string[] =>
  script.split(/&&|\|\||[;\n]/).map((command) => command.trim());
const isCheck = (command: string): boolean =>
  !IDLE.test(command) && (LINTER.test(command) || RUNNER.test(command));

function ofCommand({ name, removed, added, remaining }: SettingChange): Weakening | undefined {
  const [before, after] = [removed.join(" && "), added.join(" && ")];
  const [old = [], now = []] = [before, after].map((script) => commandsOf(script).filter(isCheck));
  const sign = (how: Weakening["how"], verb: string, code?: string): Weakening | undefined =>
    code ? { how, what: `${verb} ${quote(code)} in ${quote(name)}` } : undefined;
  // What goes before the first check, such as clearing a folder, may well be allowed to fail.
  const fromCheck = (script: string, [first = ""]: string[]): string =>
    script.slice(script.indexOf(first)).replaceAll(" | ", script.includes("pipefail") ? " " : " | ");
  const isIdle =
    after !== "" && (commandsOf(after).every((command) => IDLE.test(command)) || after.startsWith("exit 0"));
  const dropped = after
    ? now.length < old.length && !LINTER.test(after)
      ? old.filter((command) => LINTER.test(command))
      : []
    : old;
  // A check may move to another script or step.
  const isGone = (command: string): boolean =>
    !remaining.includes((LINTER.exec(command) ?? RUNNER.exec(command))?.[0] ?? "");
  const isLint = old.length > 0 && old.every((command) => LINTER.test(command));
  return (
    sign("masks", "hides failures with", gained(MASKING, fromCheck(before, old), fromCheck(after, now))) ??
    sign(
      isIdle ? "masks" : "loosens",
      "no longer runs",
      isIdle ? old[0] : dropped.find((command) => (after && name === "test") || isGone(command)),
    ) ??
    sign("loosens", "drops", gained(STRICT, after, before)) ??
    sign("loosens", "adds", isLint ? gained(LENIENT, before, after) : undefined) ??
    sign(isLint ? "loosens" : "narrows", "adds", gained(FILTER, before, after))
  );
}

/** The rules of a linter that a setting switches off by name. */
function rulesOff({ key, name, removed, added }: SettingChange): string[] {
  const isOff = (value: string): boolean => ["off", "0", "false", "allow"].includes(value);
  if (/\b(?:rules|lints)\./.test(key) && name !== "recommended")
    return (added.some(isOff) && !removed.some(isOff)) || removed.includes("error") ? [name] : [];
  const named = /(?:ignore|disable\w*)$/.test(key)
    ? added
    : ["select", "enable"].includes(name)
      ? removed
      : [];
  return named.every((value) => /^(?!all$|true$)\w[\w-]*$/i.test(value)) && !key.startsWith(".") ? named : [];
}

function ofValue(change: SettingChange): Weakening | undefined {
  const { key, area, removed, added } = change;
  const [before = "", after = ""] = [removed, added].map((values) =>
    values.map((value) => `.${key}=${value}`).join("\n"),
  );
  const name = quote(key.split(".").slice(-2).join("."));
  const what =
    added.length > 0
      ? `sets ${name} to ${quote(added.join(", "))}`
      : `takes ${quote(removed.join(", "))} from ${name}`;
  const excludes =
    EXCLUSION.test(key) && added.length > removed.length && added.some((value) => !NOT_SOURCE.test(value));
  if (area === "test") {
    if (FLOOR.test(key))
      return Number(added[0] ?? 0) < Number(removed[0]) ? { how: "loosens", what } : undefined;
    if (gained(MASKING, before, after)) return { how: "masks", what };
    return excludes && !key.includes("overage") ? { how: "narrows", what } : undefined;
  }
  const rules = rulesOff(change);
  if (rules.length > 0) return { how: "suppresses", what, rules };
  return excludes || gained(LENIENT, before, after) || gained(STRICT, after, before)
    ? { how: "loosens", what }
    : undefined;
}

/** How a setting came to check less, if it plainly did. */
export function weakeningOf(change: SettingChange): Weakening | undefined {
  const isNewScript = change.removed.length === 0 && /^scripts\.(?!pre|post)/.test(change.key);
  return isNewScript ? undefined : change.isCommand ? ofCommand(change) : ofValue(change);
}
