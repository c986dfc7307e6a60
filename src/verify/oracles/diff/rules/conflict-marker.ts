import { splitLines } from "../../../../evidence/diff-lines.js";
import { isProsePath } from "../../../../languages/paths.js";
import { is } from "../../../../languages/syntax/nodes.js";
import { type Match, newMatches } from "../matches.js";
import type { Case, Rule } from "../rule.js";

/** A row of `=` alone is also a heading's underline, so only the outer markers count. */
const MARKER = /^(?:<{7}|>{7}) \S/;

/** In a string they are a test's sample, unless it is documentation. In prose, a fenced block shows one. */
function isSample({ edit, line, within, nodes, source }: Match): boolean {
  if (within === "string")
    return !source?.root.hasError && !is(nodes.find((node) => is(node, "string"))?.parent, "statement");
  const above = isProsePath(edit.path) ? splitLines(edit.after).slice(0, line.number) : [];
  return above.filter((text) => text.startsWith("```") || text.startsWith("~~~")).length % 2 === 1;
}

export const conflictMarker: Rule = {
  kind: "conflict-marker",
  example: "`<<<<<<< HEAD`",
  severity: { fault: "" },
  async inspect({ edits }) {
    const matches = await newMatches(
      edits.filter(({ path }) => !path.endsWith(".patch") && !path.endsWith(".diff")),
      () => MARKER,
    );
    const first = new Map(
      matches
        .filter((match) => !isSample(match))
        .reverse()
        .map(({ edit, line }) => [edit.path, line.number]),
    );
    const message = "A conflict marker is left in the file. Finish the merge.";
    return [...first].map(([file, line]) => ({ severity: "fault", file, line, message }));
  },
};

export const cases: Case[] = [
  ["a.js", "", "f();\n<<<<<<< HEAD\n=======\n>>>>>>> main", "fault:2"],
  ["a.js", "", "f(`\n<<<<<<< HEAD\n`);", null],
  ["a.md", "", "Title\n=======\n```\n<<<<<<< HEAD\n```", null],
];
