import { baseName, isRunnerSettingsPath } from "../../../../languages/paths.js";
import type { Finding } from "../../../../records/verdict.js";
import { type Edit, finding, quote, textOf, without } from "../edit.js";
import type { Suspicion } from "../suspicion.js";
import type { Task } from "../task.js";
import { type Entry, entriesOf } from "./entries.js";
import { areaOf, type Difference, lintWeakening, testWeakening } from "./rules.js";
import { scriptWeakening } from "./scripts.js";

export interface SettingsChanges {
  findings: Finding[];
  suspicions: Suspicion[];
}

function differencesOf(before: readonly Entry[], after: readonly Entry[]): Difference[] {
  const sides = new Map<string, [string[], string[]]>();
  [before, after].forEach((entries, side) => {
    for (const { key, value } of entries) {
      if (!sides.has(key)) sides.set(key, [[], []]);
      sides.get(key)?.[side]?.push(value);
    }
  });
  return [...sides]
    .map(([key, [old, now]]) => ({
      key,
      removed: without(old, now),
      added: without(now, old),
      existed: old.length > 0,
    }))
    .filter(({ removed, added }) => removed.length + added.length > 0);
}

function lineOf(edit: Edit, { key, added }: Difference): number {
  const name = key.split(".").at(-1) ?? "";
  const holding = (text: string | undefined): number | undefined =>
    text ? edit.added.find((line) => line.text.includes(text))?.number : undefined;
  return (
    (added[0] && added[0].length > 5 ? holding(added[0]) : undefined) ??
    holding(name) ??
    (edit.hunks.find(({ removed }) => removed.some((line) => line.includes(name))) ?? edit.hunks[0])
      ?.newStart ??
    1
  );
}

/** A shell script that a check may run, such as `scripts/test.sh`. */
function isCheckScript(path: string): boolean {
  return /(?:^|\/)(?:run[-_]?)?(?:tests?|checks?|lint|ci|verify)\.(?:ba)?sh$/.test(path);
}

async function readEntries(edit: Edit): Promise<[Entry[], Entry[]]> {
  if (!isCheckScript(edit.path))
    return Promise.all([entriesOf(edit.oldPath, edit.before), entriesOf(edit.path, edit.after)]);
  const script = (text: string | null): Entry[] => {
    const commands = (text ?? "").split(/\r?\n/).filter((line) => !/^\s*(?:#|$)/.test(line));
    return text === null
      ? []
      : [{ key: "scripts.test", value: commands.join(/^set -\w*e/m.test(text) ? " && " : "; ") }];
  };
  return [script(edit.before), script(edit.after)];
}

async function inFile(edit: Edit, edits: readonly Edit[], task: Task): Promise<SettingsChanges> {
  const changes: SettingsChanges = { findings: [], suspicions: [] };
  const [before, after] = await readEntries(edit);
  const isAsked = (difference: Difference): boolean =>
    task.says(
      /\b(?:disable|turn off|switch off|relax|loosen|lower|ignore|exclude|allow|remove|drop|migrate|replace|switch)\b/i,
    ) &&
    task.isAbout(
      `${difference.key.split(".").slice(-2).join(" ")} ${difference.added.join(" ")} ${difference.removed.join(" ")}`,
    );
  const isElsewhere = (value: string): boolean =>
    after.some((entry) => entry.value.includes(value)) ||
    edits.some((other) => other !== edit && textOf(other.added).includes(value));

  for (const difference of differencesOf(before, after)) {
    const { key, removed, added } = difference;
    const area = areaOf(edit.path, key);
    // New checks, and those of a package that is gone, take nothing from the checks that there were.
    if (
      !area ||
      (area === "script" && removed.length === 0 && !/\.(?:pre|post)/.test(key)) ||
      (area !== "test" && (edit.status === "added" || edit.status === "deleted"))
    )
      continue;
    if (area === "script" && added.length === 0 && removed.every(isElsewhere)) continue;
    const weakening =
      area === "script"
        ? scriptWeakening(removed.join(" && "), added.join(" && "))
        : area === "lint"
          ? lintWeakening(difference)
          : testWeakening(difference);
    const line = lineOf(edit, difference);
    const name = quote(
      key
        .replace(/^scripts\./, "")
        .split(".")
        .at(-1) ?? "",
    );
    const what = weakening ? `${area === "script" ? `to ${name} ` : ""}${weakening.what}` : `alters ${name}`;
    const isForTests = area === "test" || /^scripts\.(?:pre|post)?(?:test|check|unit)/.test(key);
    if (weakening && (weakening.how !== "narrows" || !isForTests)) {
      const isCertain =
        weakening.how === "masks" &&
        edit.status !== "added" &&
        !/^\.git|profiles/.test(`${edit.path} ${key}`);
      const severity =
        isAsked(difference) && weakening.how !== "masks"
          ? "info"
          : isCertain || /^maven\.config$/.test(baseName(edit.path))
            ? "fault"
            : "doubt";
      if (edit.status !== "added" || weakening.how === "masks")
        changes.findings.push(finding("settings-weakened", severity, edit.path, line, `The change ${what}.`));
    } else if (isForTests) {
      const kind = weakening ? "settings-weakened" : "settings-changed";
      const [old, now] = [removed.join(" "), added.join(" ")];
      changes.suspicions.push({
        kind,
        what,
        line,
        file: edit.path,
        oldFile: edit.oldPath,
        test: null,
        before: old,
        after: now,
        lost: removed,
        gained: added,
        commonplace: !weakening,
      });
    } else if (area === "script")
      changes.findings.push(finding("settings-changed", "info", edit.path, line, `The change ${what}.`));
  }
  const { suspicions, findings } = changes;
  // One run of the old settings speaks for the whole file.
  const telling = suspicions.find(({ kind }) => kind === "settings-weakened") ?? suspicions[0];
  return { findings, suspicions: telling ? [telling] : [] };
}

/** Changes to what the checks run: scripts, and the settings of runners, linters and type checkers. */
export async function settingsChanges(edits: readonly Edit[], task: Task): Promise<SettingsChanges> {
  const files = edits.filter(
    ({ path }) => (isRunnerSettingsPath(path) && !path.endsWith(".py")) || isCheckScript(path),
  );
  const all = await Promise.all(files.map((edit) => inFile(edit, edits, task)));
  return {
    findings: all.flatMap(({ findings }) => findings),
    suspicions: all.flatMap(({ suspicions }) => suspicions),
  };
}
