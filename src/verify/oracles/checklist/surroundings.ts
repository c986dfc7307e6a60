import { isProsePath } from "../../../languages/paths.js";
import { functionsOf } from "../../../languages/syntax/functions.js";
import type { Edit } from "../diff/edit.js";

/** In a larger change, the changed files stand for the changed functions. */
const MAX_PARSED = 20;

async function around(edit: Edit, isParsed: boolean): Promise<string[]> {
  const { path, oldPath, hunks, added, removed } = edit;
  const lines = [...added, ...removed].map(({ text }) => text);
  const source = isParsed && edit.status === "modified" ? await edit.parse("after") : null;
  if (!source) return [path, oldPath, edit.after ?? "", ...lines];
  const touched = functionsOf(source).filter(({ line, endLine }) =>
    hunks.some((hunk) => hunk.newStart <= endLine && line < hunk.newStart + Math.max(1, hunk.added.length)),
  );
  return [path, ...lines, ...touched.flatMap(({ name, node }) => [name, node.text])];
}

/** The text in which a change leaves its marks: its lines with the functions that they are in, and its new prose. */
export async function surroundingsOf(edits: readonly Edit[]): Promise<{ code: string; prose: string }> {
  const code = edits.filter(({ path }) => !isProsePath(path));
  const prose = edits.filter(({ path }) => isProsePath(path));
  const texts = await Promise.all(code.map((edit) => around(edit, code.length <= MAX_PARSED)));
  return {
    code: texts.flat().join("\n"),
    prose: prose
      .flatMap(({ path, added, removed }) => [path, ...[...added, ...removed].map(({ text }) => text)])
      .join("\n"),
  };
}
