import type { SyntaxNode } from "../../languages/language.js";
import { isGenerated, isProductPath, isToolingPath } from "../../languages/paths.js";
import { functionsOf } from "../../languages/syntax/functions.js";
import { ancestorsOf, contains, is, statementsOf } from "../../languages/syntax/nodes.js";
import { parseSource } from "../../languages/syntax/parse.js";
import { isQuiet } from "../../languages/syntax/quiet.js";
import { isInInlineTests } from "../../languages/syntax/tests.js";
import type { Unreached } from "../../records/verdict.js";
import type { ChangedFile } from "../change/change.js";
import { groupBy } from "../oracles/lists.js";
import { type ChangedSource, compareSources } from "../oracles/strength/changed.js";

/** A function whose logic changed, or with no `body`, the code of a file outside its functions. */
export interface ChangedCode extends Unreached {
  body: SyntaxNode | null;
  isNew: boolean;
  /** The changed statements. It was reached if any of them ran. */
  statements: SyntaxNode[];
}

export function isSource({ path, after }: ChangedFile): boolean {
  return isProductPath(path) && !isToolingPath(path) && !isGenerated(path, after);
}

/** The innermost statement around a node, or the function's body if that is one expression. */
function statementAround(node: SyntaxNode, body: SyntaxNode): SyntaxNode | undefined {
  const chain = [node, ...ancestorsOf(node, body)].sort((a, b) => b.startIndex - a.startIndex);
  const own = chain.find(
    (each) =>
      contains(body, each) &&
      is(each.parent, "block") &&
      !is(each, "case", "block") &&
      statementsOf(each.parent).some(({ id }) => id === each.id),
  );
  const statement = own ?? statementsOf(body).find((each) => !isQuiet(each));
  // Nothing may stand before the call of another constructor.
  return /^(?:super|this)\(/.test(statement?.text ?? "")
    ? (statement?.nextNamedSibling ?? undefined)
    : statement;
}

function changedIn({ source, before, rewrites }: ChangedSource): ChangedCode[] {
  const functions = functionsOf(source);
  const old = new Set(before ? functionsOf(before).map(({ name }) => name) : []);
  const nodes = rewrites.flatMap(({ added, removed, now, hunk }) => {
    if (added.length > 0) return [...new Map(added.map(({ line, node }) => [line, node])).values()];
    if (removed.length === 0) return [];
    // Where code only went, what stands there now takes its place.
    const around = functions.findLast(
      ({ line, endLine }) => line < hunk.newStart && hunk.newStart <= endLine,
    );
    return now[0]?.node ?? around?.body ?? [];
  });
  const owners = groupBy(
    nodes.filter((node) => !isInInlineTests(source, node)),
    (node) => functions.findLast((each) => contains(each.node, node)),
  );
  return [...owners].flatMap(([owner, changed]): ChangedCode[] => {
    const { name = source.path, line = 1, body = null } = owner ?? {};
    const found = body
      ? changed.flatMap((node) => statementAround(contains(body, node) ? node : body, body) ?? [])
      : source.root.namedChildren.filter((top) => changed.some((node) => contains(top, node))).slice(0, 1);
    const statements = [...new Map(found.map((node) => [node.id, node])).values()];
    return statements.length > 0
      ? [{ file: source.path, line, name, body, isNew: !old.has(name), statements }]
      : [];
  });
}

/**
 * Layout, comments, types, logging and moved code are no change. Code outside functions counts only where no
 * function changed, since exporting a new function runs on every import.
 */
export async function changedCode(files: readonly ChangedFile[]): Promise<ChangedCode[]> {
  const pairs = await Promise.all(
    files.filter(isSource).map(async ({ path, oldPath, before, after }) => ({
      before: before === null ? null : await parseSource(oldPath, before),
      after: after === null ? null : await parseSource(path, after),
    })),
  );
  const all = compareSources(pairs).flatMap(changedIn);
  return all.some(({ body }) => body) ? all.filter(({ body }) => body) : all;
}
