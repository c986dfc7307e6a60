import { type Hunk, hunksOf } from "../../../evidence/diff-lines.js";
import { languageOf } from "../../../languages/index.js";
import { isFixturePath, isSnapshotPath, isTestPath } from "../../../languages/paths.js";
import { parseSource, type Source } from "../../../languages/syntax/parse.js";
import type { DiffKind } from "../../../platform/config/checks/diff.js";
import type { Finding, Severity } from "../../../records/verdict.js";
import type { ChangedFile } from "../../change/change.js";

export interface Line {
  /** From 1. */
  number: number;
  text: string;
}

/** A changed file with its changed lines. Parsing is the costly part, so it waits until a rule asks. */
export interface Edit extends ChangedFile {
  hunks: Hunk[];
  added: Line[];
  removed: Line[];
  parse(side: "before" | "after"): Promise<Source | null>;
}

export function editOf(file: ChangedFile): Edit {
  const hunks = hunksOf(file.before, file.after);
  const numbered = (start: number, lines: string[]): Line[] =>
    lines.map((text, index) => ({ number: start + index, text }));
  const parsed: Partial<Record<"before" | "after", Promise<Source | null>>> = {};
  return {
    ...file,
    hunks,
    added: hunks.flatMap((hunk) => numbered(hunk.newStart, hunk.added)),
    removed: hunks.flatMap((hunk) => numbered(hunk.oldStart, hunk.removed)),
    parse(side) {
      const text = file[side];
      parsed[side] ??=
        text === null
          ? Promise.resolve(null)
          : parseSource(side === "before" ? file.oldPath : file.path, text);
      return parsed[side];
    },
  };
}

export function isData(path: string): boolean {
  return isFixturePath(path) || isSnapshotPath(path);
}

/** Code of the product, as against tests and their data. */
export function isSourceEdit(edit: Edit): boolean {
  return languageOf(edit.path) !== null && !isTestPath(edit.path) && !isData(edit.path);
}

export function textOf(lines: readonly Line[]): string {
  return lines.map((line) => line.text).join("\n");
}

export function finding(
  kind: DiffKind,
  severity: Severity,
  file: string | null,
  line: number | null,
  message: string,
): Finding {
  return { kind, severity, file, line, message };
}

/** Code for a message: on one line, cut short, in backticks. */
export function quote(code: string): string {
  const flat = code.slice(0, 400).replace(/\s+/g, " ").trim();
  return `\`${flat.length > 90 ? `${flat.slice(0, 89)}…` : flat}\``;
}

/** The items of `items` that `others` lacks, counting repeats. */
export function without<T>(
  items: readonly T[],
  others: readonly T[],
  key: (item: T) => unknown = (item) => item,
): T[] {
  const counts = new Map<unknown, number>();
  for (const other of others) counts.set(key(other), (counts.get(key(other)) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(key(item)) ?? 0;
    counts.set(key(item), count - 1);
    return count <= 0;
  });
}
