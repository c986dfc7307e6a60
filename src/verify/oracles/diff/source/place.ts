import { ancestorsOf, isComment } from "../../../../languages/syntax/nodes.js";
import type { Source, SyntaxNode } from "../../../../languages/syntax/parse.js";
import { STRING_TYPES } from "../../../../languages/syntax/tokens.js";
import { type Edit, type Line, without } from "../edit.js";
import { inlineTestItems } from "../suite/surroundings.js";

/** A match of a pattern in a new line, with where in the syntax it begins. */
export interface Hit {
  line: Line;
  match: string;
  within: "code" | "comment" | "string";
  /** The smallest node there, then those around it. */
  nodes: SyntaxNode[];
  source: Source;
}

/** Longer lines are minified or data, and would only slow the patterns down. */
const MAX_LINE = 2000;

export function isInInlineTests(source: Source, node: SyntaxNode): boolean {
  if (source.language !== "rust") return false;
  return inlineTestItems(source).some(
    (item) => (item[0]?.startIndex ?? 0) <= node.startIndex && node.endIndex <= (item.at(-1)?.endIndex ?? 0),
  );
}

/**
 * The new lines of each file that match, leaving out as many as the change took away elsewhere:
 * those only moved. A file with no match is never parsed.
 */
export async function newHits(edits: readonly Edit[], pattern: RegExp): Promise<(Hit & { edit: Edit })[]> {
  const matching = (side: "added" | "removed"): { edit: Edit; line: Line; found: RegExpExecArray }[] =>
    edits.flatMap((edit) =>
      edit[side].flatMap((line) => {
        const found = line.text.length <= MAX_LINE && pattern.exec(line.text);
        return found ? [{ edit, line, found }] : [];
      }),
    );
  const [added, removed] = [matching("added"), matching("removed")];
  type Match = (typeof added)[number];
  const byLine = ({ line }: Match): string => line.text.replace(/\s/g, "");
  const fresh = without(without(added, removed, byLine), without(removed, added, byLine), ({ found }) =>
    found[0].replace(/[\s"']/g, ""),
  );
  const hits = await Promise.all(
    fresh.map(async ({ edit, line, found }) => {
      const source = await edit.parse("after");
      const row = line.number - 1;
      const node = source?.root.descendantForPosition(
        { row, column: found.index },
        { row, column: found.index + 1 },
      );
      if (!source || !node) return [];
      const nodes = [node, ...ancestorsOf(node)];
      const text = nodes.find(
        (one) =>
          isComment(one) ||
          STRING_TYPES.has(one.type) ||
          /substitution|interpolation|jsx_text/.test(one.type),
      );
      const within =
        !text || /substitution|interpolation/.test(text.type)
          ? "code"
          : isComment(text)
            ? "comment"
            : "string";
      return [{ edit, line, match: found[0], within, nodes, source } as const];
    }),
  );
  return hits.flat();
}
