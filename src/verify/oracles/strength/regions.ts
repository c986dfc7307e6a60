import type { Source, SyntaxNode } from "../../../languages/language.js";
import { functionsOf } from "../../../languages/syntax/functions.js";
import {
  bare,
  endLineOf,
  field,
  find,
  is,
  lineOf,
  partsOf,
  statementsOf,
} from "../../../languages/syntax/nodes.js";
import type { ChangedSource } from "./changed.js";
import { type Mutant, quote, type Region, regionsIn } from "./mutant.js";
import { conditionMutants, expressionMutants, operatorOf } from "./mutate/expressions.js";
import { crashMutant, statementMutants } from "./mutate/statements.js";
import { revertMutants, undoMutants } from "./mutate/take-back.js";
import { alternativesOf, isQuiet, throws } from "./quiet.js";

interface Walk {
  source: Source;
  /** Whether any line of the node changed. */
  touches(node: SyntaxNode): boolean;
  names: ReadonlyMap<number, string>;
  reverts: ReadonlyMap<number, Mutant>;
}

function addRegion(
  parent: Region,
  about: Pick<Region, "kind" | "name" | "line" | "start" | "end"> & Partial<Region>,
): Region {
  const region = {
    path: parent.path,
    parent,
    children: [],
    mutants: [],
    crash: null,
    throws: false,
    ...about,
  };
  parent.children.push(region);
  return region;
}

/** Whether the statement can leave its block, so that what follows is a branch too. */
function canLeave(node: SyntaxNode, inLoop = false): boolean {
  if (is(node, "function") || isQuiet(node)) return false;
  if (is(node, "return") || throws(node)) return true;
  if (is(node, "jump")) return !inLoop;
  return partsOf(node).some((part) => canLeave(part, inLoop || is(node, "loop")));
}

function visitStatements(walk: Walk, statements: readonly SyntaxNode[], region: Region): void {
  let current = region;
  statements.forEach((statement, index) => {
    visit(walk, statement, current);
    const rest = statements.slice(index + 1).filter((next) => !isQuiet(next));
    if (rest[0] && canLeave(statement))
      current = open(walk, current, "branch", `the path from line ${lineOf(rest[0])} on`, rest[0], rest);
  });
}

function open(
  { source, touches }: Walk,
  parent: Region,
  kind: Region["kind"],
  name: string,
  head: SyntaxNode,
  body: readonly SyntaxNode[],
): Region {
  const [start, end] = [body[0]?.startIndex ?? 0, body.at(-1)?.endIndex ?? 0];
  const first = body.find((statement) => !isQuiet(statement));
  const crash = first && body.some(touches) ? crashMutant(source, first) : null;
  const mayThrow = body.some((statement) => find(statement, "throw", "call").some(throws));
  return addRegion(parent, { kind, name, line: lineOf(head), start, end, crash, throws: mayThrow });
}

function visitBranch(
  walk: Walk,
  parent: Region,
  name: string,
  head: SyntaxNode,
  body: SyntaxNode | null,
): Region {
  const statements = statementsOf(body);
  const region = open(walk, parent, "branch", `${name} on line ${lineOf(head)}`, head, statements);
  visitStatements(walk, statements, region);
  return region;
}

function visitChoice(walk: Walk, node: SyntaxNode, region: Region): void {
  const isTernary = is(node, "ternary");
  const [condition, then, others] = [
    field(node, "condition"),
    field(node, "consequence"),
    alternativesOf(node),
  ];
  if (!condition || !then) return;
  const test = quote(bare(condition).text);
  const taken = visitBranch(walk, region, `the branch for ${test}`, node, then);
  const initializer = field(node, "initializer");
  if (initializer) visit(walk, initializer, region);
  visit(walk, condition, region, taken);
  const fixed = (value: boolean, kind: Mutant["kind"]): Mutant[] =>
    walk.touches(condition) ? conditionMutants(walk.source, condition, value, kind) : [];
  // A way out that gives no value to get wrong may only save time, so it is enough that a test gets there.
  const statements = statementsOf(then).filter((statement) => !isQuiet(statement));
  const onlyJumps =
    !taken.mutants.some(({ kind }) => kind === "result") &&
    statements.every((statement) => is(bare(statement), "jump", "return"));
  if (statements.length > 0) taken.mutants.push(...fixed(false, onlyJumps ? "detail" : "skip"));
  if (!isTernary) region.mutants.push(...fixed(true, "operator"));
  for (const other of others) {
    if (isQuiet(other)) continue;
    const [chained] = is(other, "else") ? partsOf(other) : [other];
    if (chained && is(chained, "if")) visit(walk, chained, region);
    else if (isTernary)
      visitBranch(walk, region, `the branch for not ${test}`, other, other).mutants.push(
        ...fixed(true, "skip"),
      );
    else visitBranch(walk, region, "the `else` branch", other, other);
  }
}

/** The part of a node that runs only sometimes, and what to call it. */
function guardedPart(node: SyntaxNode): [string, SyntaxNode | null] | undefined {
  const head = (): string =>
    quote(
      node.text
        .slice(0, (statementsOf(node)[0]?.startIndex ?? node.endIndex) - node.startIndex)
        .replace(/[\s{:]+$|\s*[-=]>\s*\{?\s*$/, ""),
    );
  if (is(node, "case", "catch")) return [`the branch ${head()}`, node];
  if (is(node, "loop")) return ["the body of the loop", field(node, "body")];
  if (is(node, "try")) return ["the `try` block", field(node, "body")];
  return is(node, "variable") && field(node, "alternative")
    ? ["the `else` branch", field(node, "alternative")]
    : undefined;
}

/** `taken` is the branch that this node is the condition of, or a part of the condition that counts towards it. */
function visit(walk: Walk, node: SyntaxNode, region: Region, taken?: Region): void {
  if (!walk.touches(node) || isQuiet(node)) return;
  for (const mutant of [...statementMutants(walk.source, node), ...expressionMutants(walk.source, node)])
    (taken && mutant.narrows ? taken : region).mutants.push(mutant);
  if (is(node, "if", "ternary")) visitChoice(walk, node, region);
  else if (is(node, "block")) visitStatements(walk, statementsOf(node), region);
  else visitParts(walk, node, region, taken);
}

function visitParts(walk: Walk, node: SyntaxNode, region: Region, taken?: Region): void {
  const name = walk.names.get(node.id);
  const body = is(node, "function") ? field(node, "body") : null;
  if (body && (name || is(body, "block"))) {
    const statements = statementsOf(body);
    const inner = open(
      walk,
      region,
      "function",
      name ? `\`${name}\`` : `the function on line ${lineOf(node)}`,
      node,
      statements,
    );
    const revert = walk.reverts.get(node.id);
    visitStatements(walk, statements, inner);
    if (revert && inner.crash) inner.mutants.push(revert);
    return;
  }
  const [label, guarded] = guardedPart(node) ?? [];
  const branch = label && guarded ? visitBranch(walk, region, label, node, guarded) : undefined;
  const passesOn =
    is(node, "parentheses") || ["&&", "||", "and", "or"].includes(operatorOf(node)?.text ?? "");
  for (const part of partsOf(node)) {
    const isInBranch = branch && part.endIndex > branch.start && part.startIndex < branch.end;
    if (!isInBranch) visit(walk, part, region, passesOn ? taken : undefined);
  }
}

function prune(region: Region): Region {
  const placeOf = ({ splices }: Mutant): string => `${splices[0]?.start}-${splices[0]?.end}`;
  const results = new Set(region.mutants.filter(({ kind }) => kind === "result").map(placeOf));
  region.mutants = region.mutants.filter(
    (mutant) => mutant.kind !== "literal" || !results.has(placeOf(mutant)),
  );
  region.children = region.children
    .map(prune)
    .filter((child) => child.crash || child.mutants.length + child.children.length > 0);
  return region;
}

/** A file's changed functions, branches and edits, with the mutants of the changed lines in each. */
export function mapRegions(file: ChangedSource): Region {
  const { source, lines } = file;
  const changedUpTo = [0];
  for (let line = 1; line <= endLineOf(source.root); line++)
    changedUpTo.push((changedUpTo[line - 1] ?? 0) + Number(lines.has(line)));
  const walk: Walk = {
    source,
    touches: (node) => (changedUpTo[endLineOf(node)] ?? 0) > (changedUpTo[lineOf(node) - 1] ?? 0),
    names: new Map(functionsOf(source).map(({ node, name }) => [node.id, name])),
    reverts: revertMutants(source, file.before),
  };
  const { path, text } = source;
  const top: Region = {
    kind: "file",
    name: path,
    path,
    line: 1,
    start: 0,
    end: text.length,
    parent: null,
    children: [],
    mutants: [],
    crash: null,
    throws: false,
  };
  visit(walk, source.root, top);
  const regions = regionsIn(prune(top));
  for (const undo of undoMutants(file)) {
    const { start = 0, end = 0 } = undo.splices[0] ?? {};
    const parent =
      regions.find(
        (region) =>
          region.start < end && start < region.end && region.line <= undo.line && region.kind === "function",
      ) ?? top;
    addRegion(parent, {
      kind: "edit",
      name: `the edit on line ${undo.line}`,
      line: undo.line,
      start,
      end,
      mutants: [undo],
    });
  }
  return top;
}
