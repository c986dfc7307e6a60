import type { Language, Source, SyntaxNode } from "../../../languages/language.js";
import { ancestorsOf, is, isComment } from "../../../languages/syntax/nodes.js";
import { MAX_LINE } from "../../../languages/syntax/tokens.js";
import { without } from "../lists.js";
import type { Edit, Line } from "./edit.js";

interface LineMatch {
  edit: Edit;
  line: Line;
  found: RegExpExecArray;
}

/** A match of a pattern in a new line, with where in the syntax it begins. */
export interface Match extends LineMatch {
  /** `text` is a file that cannot be parsed. */
  within: "code" | "comment" | "string" | "text";
  /** The smallest node there, then those around it. */
  nodes: SyntaxNode[];
  source: Source | null;
}

export async function place(match: LineMatch): Promise<Match> {
  const source = await match.edit.parse("after");
  const [row, column] = [match.line.number - 1, match.found.index];
  const node = source?.root.descendantForPosition({ row, column }, { row, column: column + 1 });
  const nodes = node ? [node, ...ancestorsOf(node)] : [];
  const text = nodes.find((one) => isComment(one) || is(one, "string", "interpolation"));
  const within = !node
    ? "text"
    : is(text, "string")
      ? "string"
      : text && isComment(text)
        ? "comment"
        : "code";
  return { ...match, within, nodes, source };
}

/**
 * The new lines that match, leaving out as many as the change took away elsewhere: those only moved.
 * A file with no match is never parsed.
 */
export function newMatches(
  edits: readonly Edit[],
  patternFor: (language: Language | null) => RegExp | undefined,
): Promise<Match[]> {
  const [added = [], removed = []] = (["added", "removed"] as const).map((side) =>
    edits.flatMap((edit) => {
      const pattern = edit.isData ? undefined : patternFor(edit.language);
      return edit[side].flatMap((line): LineMatch[] => {
        const found = line.text.length <= MAX_LINE && pattern?.exec(line.text);
        return found ? [{ edit, line, found }] : [];
      });
    }),
  );
  const squeezed = (text: string): string => text.replace(/[\s"']/g, "");
  const byLine = ({ line }: LineMatch): string => squeezed(line.text);
  const byMatch = ({ found }: LineMatch): string => squeezed(found[0]);
  return Promise.all(
    without(without(added, removed, byLine), without(removed, added, byLine), byMatch).map(place),
  );
}
