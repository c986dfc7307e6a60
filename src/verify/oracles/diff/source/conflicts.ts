import { splitLines } from "../../../../evidence/diff-lines.js";
import { languageOf } from "../../../../languages/index.js";
import { isFixturePath, isProsePath } from "../../../../languages/paths.js";
import type { Finding } from "../../../../records/verdict.js";
import { type Edit, finding } from "../edit.js";
import { newHits } from "./place.js";

/** A row of `=` alone is also a heading's underline, so only the outer markers count. */
const MARKER = /^(?:<{7}|>{7})(?: \S.*)?$/;

function isInFence(edit: Edit, line: number): boolean {
  const fences = splitLines(edit.after)
    .slice(0, line)
    .filter((text) => /^\s*(?:```|~~~)/.test(text));
  return fences.length % 2 === 1;
}

/** What git left of a merge that nobody finished. One finding for each file. */
export async function conflictMarkers(edits: readonly Edit[]): Promise<Finding[]> {
  const readable = edits.filter(({ path }) => !isFixturePath(path) && !/\.(?:patch|diff|snap)$/.test(path));
  const inCode = (
    await newHits(
      readable.filter(({ path }) => languageOf(path)),
      MARKER,
    )
  ).filter(
    // In a string they are a test's sample, unless the string is documentation.
    ({ within, nodes, source }) =>
      within !== "string" ||
      source.root.hasError ||
      nodes.find(({ type }) => type === "string")?.parent?.type === "expression_statement",
  );
  const inText = readable
    .filter(({ path }) => !languageOf(path))
    .flatMap((edit) =>
      edit.added
        .filter(
          ({ text, number }) =>
            MARKER.test(text) && text.length > 7 && !(isProsePath(edit.path) && isInFence(edit, number)),
        )
        .map((line) => ({ edit, line })),
    );
  const first = new Map([...inCode, ...inText].reverse().map(({ edit, line }) => [edit.path, line.number]));
  return [...first].map(([path, line]) =>
    finding(
      "conflict-marker",
      "fault",
      path,
      line,
      "A conflict marker is left in the file. Finish the merge.",
    ),
  );
}
