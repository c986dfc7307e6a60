import { type Hunk, hunksOf } from "../../../evidence/diff-lines.js";
import { languageOf } from "../../../languages/index.js";
import type { Language, Source } from "../../../languages/language.js";
import { isFixturePath, isGenerated, isSnapshotPath } from "../../../languages/paths.js";
import { parseSource } from "../../../languages/syntax/parse.js";
import { pathMatcher } from "../../../platform/globs.js";
import { pause } from "../../../platform/pause.js";
import type { ChangedFile } from "../../change/change.js";
import { without } from "../lists.js";

export interface Line {
  /** From 1. */
  number: number;
  text: string;
}

/** A changed file with its changed lines. Parsing is the costly part, so it waits until a rule asks. */
export interface Edit extends ChangedFile {
  language: Language | null;
  /** A fixture or a snapshot, which may look like code but is none. */
  isData: boolean;
  hunks: Hunk[];
  added: Line[];
  removed: Line[];
  parse(side: "before" | "after"): Promise<Source | null>;
}

function editOf(file: ChangedFile): Edit {
  const hunks = hunksOf(file.before, file.after);
  const numbered = (start: number, lines: string[]): Line[] =>
    lines.map((text, index) => ({ number: start + index, text }));
  const parsed: Partial<Record<"before" | "after", Promise<Source | null>>> = {};
  return {
    ...file,
    language: languageOf(file.path),
    isData: isFixturePath(file.oldPath) || isSnapshotPath(file.oldPath),
    hunks,
    added: hunks.flatMap((hunk) => numbered(hunk.newStart, hunk.added)),
    removed: hunks.flatMap((hunk) => numbered(hunk.oldStart, hunk.removed)),
    async parse(side) {
      const text = file[side];
      if (text !== null) parsed[side] ??= parseSource(side === "before" ? file.oldPath : file.path, text);
      return parsed[side] ?? null;
    },
  };
}

/** The files that the rules read: all but those that a tool wrote, or that match `ignore`. */
export async function readEdits(
  files: readonly ChangedFile[],
  ignore: readonly string[] | undefined,
  signal?: AbortSignal,
): Promise<Edit[]> {
  const isIgnored = ignore?.length ? pathMatcher(ignore) : () => false;
  const edits: Edit[] = [];
  for (const file of files) {
    // A header that the work itself added does not make a file a tool's.
    if (!isIgnored(file.oldPath) && !isGenerated(file.oldPath, file.before ?? file.after))
      edits.push(editOf(file));
    await pause(signal);
  }
  return edits;
}

/** The first match of `pattern` in `now` that `old` did not have as often. */
export function gained(pattern: RegExp | undefined, old: string, now: string): string | undefined {
  const all = pattern && new RegExp(pattern, `gm${pattern.flags}`);
  return all && without(now.match(all) ?? [], old.match(all) ?? [])[0];
}
