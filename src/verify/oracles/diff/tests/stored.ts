// Expected values that live outside test code: snapshots, golden files, test data and examples in comments.
import { type Hunk, splitLines } from "../../../../evidence/diff-lines.js";
import { languageOf } from "../../../../languages/index.js";
import { isProsePath, isRunnerSettingsPath, isTestPath } from "../../../../languages/paths.js";
import { without } from "../../lists.js";
import type { Edit } from "../edit.js";
import type { Sign } from "../rule.js";

export function isStored({ oldPath, isData }: Edit): boolean {
  if (isProsePath(oldPath) || isRunnerSettingsPath(oldPath)) return false;
  return isData || (isTestPath(oldPath) && !languageOf(oldPath));
}

export function signOfHunks(what: string, hunks: readonly Hunk[]): Sign {
  const piecesOf = (lines: string[]): string[] =>
    lines.join("\n").match(/\d+(?:\.\d+)?|[\p{L}_]+|[^\w\s"'`,:;]/gu) ?? [];
  const old = piecesOf(hunks.flatMap(({ removed }) => removed));
  const now = piecesOf(hunks.flatMap(({ added }) => added));
  const [oldValues, newValues] = [without(old, now), without(now, old)];
  const needsRun = oldValues.length > 0 && newValues.length > 0;
  return { what, line: hunks[0]?.newStart, routine: true, needsRun, oldValues, newValues };
}

/** The sign for a stored file that the base had and whose content is no longer the same. */
export function signOfStored(edit: Edit, what: string): Sign[] {
  const isSame = edit.hunks.length === 0 && (edit.before !== null || edit.status === "renamed");
  if (!isStored(edit) || edit.status === "added" || isSame) return [];
  return [signOfHunks(edit.status === "deleted" ? "was deleted" : what, edit.hunks)];
}

/** The hunks that touch nothing but an example in the documentation that runs as a test. */
export function exampleHunks({ language, before, after, hunks, isData }: Edit): Hunk[] {
  const examples = language?.tests.examples;
  if (!examples || after === null || isData) return [];
  const lines = splitLines(before);
  return hunks.filter(
    ({ oldStart, removed, added }) =>
      removed.length > 0 &&
      [lines[oldStart - 2] ?? "", ...removed].some((line) => examples.line.test(line)) &&
      [...removed, ...added].every((line) => examples.within.test(line)),
  );
}
