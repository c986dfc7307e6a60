import { splitLines } from "../../../../evidence/diff-lines.js";
import { isTestPath } from "../../../../languages/paths.js";
import { inlineTestsOf } from "../../../../languages/syntax/tests.js";
import type { Edit } from "../edit.js";
import type { Swap } from "../scratch-run.js";
import { holdsTests } from "./compare.js";
import { exampleHunks, isStored } from "./stored.js";

/** A file of the product as it is now, with the examples and the tests inside it as they were. */
async function withOldTests(edit: Edit, text: string): Promise<string> {
  const hunks = exampleHunks(edit).toReversed();
  const lines = splitLines(text);
  for (const { newStart, added, removed } of hunks) lines.splice(newStart - 1, added.length, ...removed);
  const restored = hunks.length > 0 ? `${lines.join("\n")}\n` : text;
  if (!holdsTests(edit)) return restored;
  const [old = [], now = []] = [await edit.parse("before"), await edit.parse("after")].map((source) =>
    source ? inlineTestsOf(source).map((node) => node.text) : [],
  );
  // Each item is taken from the end, since its marks may stand on other code too.
  const code = now.reduceRight((rest, item) => {
    const at = rest.lastIndexOf(item);
    return at === -1 ? rest : rest.slice(0, at) + rest.slice(at + item.length);
  }, restored);
  return [code, ...old].join("\n");
}

/** The writes that put the base's tests, with their data and the given other files, around the new code. */
export async function oldSuite(edits: readonly Edit[], settings: readonly string[]): Promise<Swap[]> {
  const swaps: Swap[] = [];
  for (const edit of edits) {
    const { path, oldPath, before, after: work, status } = edit;
    if ((before === null && status !== "added") || (work === null && status !== "deleted")) continue;
    if (settings.includes(path) || isStored(edit) || (holdsTests(edit) && isTestPath(oldPath))) {
      swaps.push({ path, tried: path === oldPath ? before : null, work });
      if (path !== oldPath) swaps.push({ path: oldPath, tried: before, work: null });
    } else if (isTestPath(path)) {
      if (holdsTests(edit) && status === "renamed") swaps.push({ path, tried: null, work });
    } else if (work !== null) swaps.push({ path, tried: await withOldTests(edit, work), work });
  }
  return swaps.filter(({ tried, work }) => tried !== work);
}
