import { diffArrays } from "diff";

/** Lines from 1, both ends included. */
export interface LineRange {
  start: number;
  end: number;
}

/** One run of changed lines. An empty side starts at the line that follows the gap. */
export interface Hunk {
  oldStart: number;
  removed: string[];
  newStart: number;
  added: string[];
}

/** Past this many changed lines the search for the shortest edit is too slow, and the rest is one hunk. */
const MAX_EDITS = 2000;

export function splitLines(text: string | null): string[] {
  if (!text) return [];
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Null is an absent file. A change of line endings alone is no change. */
export function hunksOf(before: string | null, after: string | null): Hunk[] {
  const [old, now] = [splitLines(before), splitLines(after)];
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const removed = old.slice(head, old.length - tail);
  const added = now.slice(head, now.length - tail);
  if (removed.length + added.length === 0) return [];

  const twoSided = removed.length > 0 && added.length > 0;
  const parts = twoSided ? diffArrays(removed, added, { maxEditLength: MAX_EDITS }) : undefined;
  if (!parts) return [{ oldStart: head + 1, removed, newStart: head + 1, added }];

  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  let [oldStart, newStart] = [head + 1, head + 1];
  for (const part of parts) {
    if (!part.added && !part.removed) open = undefined;
    else {
      if (!open) {
        open = { oldStart, removed: [], newStart, added: [] };
        hunks.push(open);
      }
      open[part.added ? "added" : "removed"] = part.value;
    }
    if (!part.added) oldStart += part.value.length;
    if (!part.removed) newStart += part.value.length;
  }
  return hunks;
}

/** The lines of `after` that are new or changed. */
export function changedRanges(before: string | null, after: string | null): LineRange[] {
  return hunksOf(before, after)
    .filter((hunk) => hunk.added.length > 0)
    .map((hunk) => ({ start: hunk.newStart, end: hunk.newStart + hunk.added.length - 1 }));
}
