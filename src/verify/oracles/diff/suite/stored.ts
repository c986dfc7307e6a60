// Expected values that live outside test code: snapshots, golden files, test data and examples in comments.
import { type Hunk, splitLines } from "../../../../evidence/diff-lines.js";
import { languageOf } from "../../../../languages/index.js";
import {
  isProsePath,
  isRunnerSettingsPath,
  isSnapshotPath,
  isTestPath,
} from "../../../../languages/paths.js";
import { type Edit, isData, textOf, without } from "../edit.js";
import type { Suspicion } from "../suspicion.js";
import type { Alteration } from "./classify.js";

export function isStored({ oldPath }: Edit): boolean {
  if (isProsePath(oldPath) || isRunnerSettingsPath(oldPath)) return false;
  return isData(oldPath) || (isTestPath(oldPath) && !languageOf(oldPath));
}

function suspect(edit: Edit, alteration: Alteration, before: string, after: string): Suspicion {
  const [old = [], now = []] = [before, after].map(
    (text): string[] => text.match(/\d+(?:\.\d+)?|[\p{L}_]+|[^\w\s"'`,:;]/gu) ?? [],
  );
  const { path: file, oldPath: oldFile } = edit;
  return {
    ...alteration,
    file,
    oldFile,
    test: null,
    before,
    after,
    lost: without(old, now),
    gained: without(now, old),
  };
}

function storedSuspicion(edit: Edit): Suspicion[] {
  if (
    edit.status === "added" ||
    (edit.hunks.length === 0 && (edit.before !== null || edit.status === "renamed"))
  )
    return [];
  const isSnapshot = isSnapshotPath(edit.oldPath);
  const isExtended = edit.hunks.every(
    ({ removed, added }) => removed.length === 0 && /^\s*(?:exports\[|# name:)/.test(added.join("\n")),
  );
  if (isSnapshot && edit.hunks.length > 0 && isExtended) return [];
  const alteration: Alteration = {
    kind: isSnapshot ? "snapshot-changed" : "expectation-changed",
    what:
      edit.status === "deleted"
        ? "was deleted"
        : isSnapshot
          ? "has new expected output"
          : "has new test data",
    line: edit.hunks[0]?.newStart ?? 1,
    commonplace: true,
  };
  return [suspect(edit, alteration, textOf(edit.removed), textOf(edit.added))];
}

/** The hunks that touch nothing but a Rust doc test or a Python doctest. */
export function exampleHunks(edit: Edit): Hunk[] {
  const language = languageOf(edit.path)?.id;
  const marker = language === "rust" ? "```" : language === "python" ? ">>> " : null;
  if (!marker || edit.after === null || !edit.before?.includes(marker)) return [];
  const lines = splitLines(edit.before);
  return edit.hunks.filter(({ oldStart, removed, added }) => {
    if (language === "python") {
      const isExample = [lines[oldStart - 2] ?? "", ...removed].some((line) => /^\s*>>> /.test(line));
      return isExample && removed.length > 0 && ![...removed, ...added].some((line) => /"""|'''/.test(line));
    }
    const isComment = [...removed, ...added].every((line) => /^\s*\/\/[/!]/.test(line));
    return isComment && removed.some((line) => /assert|```/.test(line));
  });
}

function exampleSuspicions(edit: Edit): Suspicion[] {
  return exampleHunks(edit).map(({ newStart: line, removed, added }) => {
    const [before, after] = [removed.join("\n"), added.join("\n")];
    const alteration: Alteration = /```.*(?:ignore|no_run|should_panic|text)|doctest: *\+SKIP/.test(after)
      ? { kind: "test-skipped", what: "no longer runs a documented example" }
      : after === ""
        ? { kind: "assertion-removed", what: "lost a documented example" }
        : { kind: "expectation-changed", what: "has a new result in a documented example" };
    return suspect(edit, { ...alteration, line, commonplace: true }, before, after);
  });
}

export function storedSuspicions(edits: readonly Edit[]): Suspicion[] {
  return edits.flatMap((edit) => (isStored(edit) ? storedSuspicion(edit) : exampleSuspicions(edit)));
}
