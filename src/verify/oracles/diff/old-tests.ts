import { splitLines } from "../../../evidence/diff-lines.js";
import { isTestPath } from "../../../languages/paths.js";
import type { Source } from "../../../languages/syntax/parse.js";
import type { Edit } from "./edit.js";
import { exampleHunks, isStored } from "./suite/stored.js";
import { inlineTestItems } from "./suite/surroundings.js";
import { holdsTests } from "./suite/suspicions.js";

/** A file's content in the old suite and in the work. Null is no file. */
export interface Swap {
  path: string;
  old: string | null;
  now: string | null;
}

function spansOf(source: Source | null): [number, number][] {
  return source
    ? inlineTestItems(source).map((item) => [item[0]?.startIndex ?? 0, item.at(-1)?.endIndex ?? 0])
    : [];
}

/** Rust keeps tests beside the code, so the old test modules are put into the new file. */
async function withOldInlineTests(edit: Edit, text: string): Promise<string> {
  const [before, after] = await Promise.all([edit.parse("before"), edit.parse("after")]);
  const code = spansOf(after).reduce(
    (rest, [start, end]) => rest.replace(after?.text.slice(start, end) ?? "", ""),
    text,
  );
  return [code, ...spansOf(before).map(([start, end]) => before?.text.slice(start, end))].join("\n");
}

function withOldExamples(edit: Edit, text: string): string {
  const hunks = exampleHunks(edit);
  if (hunks.length === 0) return text;
  let lines = splitLines(text);
  for (const { newStart, added, removed } of hunks.toReversed()) {
    lines = [...lines.slice(0, newStart - 1), ...removed, ...lines.slice(newStart - 1 + added.length)];
  }
  return `${lines.join("\n")}\n`;
}

/** The writes that put the base's tests, with their data and the given settings files, around the new code. */
export async function oldSuite(edits: readonly Edit[], settings: ReadonlySet<string>): Promise<Swap[]> {
  const swaps = await Promise.all(
    edits.map(async (edit): Promise<Swap[]> => {
      const { path, oldPath, before, after, status } = edit;
      const isUnreadable =
        (before === null && status !== "added") || (after === null && status !== "deleted");
      if (isUnreadable) return [];
      if (settings.has(path) || isStored(edit) || (holdsTests(edit) && isTestPath(oldPath))) {
        if (path === oldPath) return [{ path, old: before, now: after }];
        return [
          { path, old: null, now: after },
          { path: oldPath, old: before, now: null },
        ];
      }
      if (after === null) return [];
      if (isTestPath(path))
        return holdsTests(edit) && status === "renamed" ? [{ path, old: null, now: after }] : [];
      const text = withOldExamples(edit, after);
      const old = holdsTests(edit) ? await withOldInlineTests(edit, text) : text;
      return old === after ? [] : [{ path, old, now: after }];
    }),
  );
  return swaps.flat();
}
