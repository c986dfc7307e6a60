import type { SyntaxNode } from "../../../languages/language.js";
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
import { alternativesOf, isQuiet, throws } from "../../../languages/syntax/quiet.js";
import { quote } from "../wording.js";
import type { ChangedSource } from "./changed.js";
import { type Mutant, Region, regionsIn } from "./mutant.js";
import { CONNECTIVES, conditionMutant, expressionMutants, operatorOf } from "./mutate/expressions.js";
import { crashMutant, statementMutants } from "./mutate/statements.js";
import { revertMutant, undoMutants } from "./mutate/take-back.js";

interface Walk {
  /** Whether any line of the node changed. */
  touches(node: SyntaxNode): boolean;
  /** The named functions, by the id of their node. */
  named: ReadonlyMap<number, { name: string; reverts: Mutant[] }>;
}

/** Whether the statement can leave its block, so that what follows is a branch too. */
function canLeave(node: SyntaxNode, inLoop = false): boolean {
  if (is(node, "function") || isQuiet(node)) return false;
  if (is(node, "return") || throws(node)) return true;
  return is(node, "jump")
    ? !inLoop
    : partsOf(node).some((part) => canLeave(part, inLoop || is(node, "loop")));
}

function open(walk: Walk, parent: Region, name: string, head: SyntaxNode, body: SyntaxNode[]): Region {
  const span = { line: lineOf(head), start: body[0]?.startIndex ?? 0, end: body.at(-1)?.endIndex ?? 0 };
  const region = new Region(parent, is(head, "function") ? "function" : "branch", name, span);
  const first = body.find((statement) => !isQuiet(statement));
  region.crash = first && body.some(walk.touches) ? crashMutant(first) : null;
  region.throws = body.some((statement) => find(statement, "throw", "call").some(throws));
  return region;
}

function visitStatements(walk: Walk, statements: readonly SyntaxNode[], region: Region): Region {
  let current = region;
  for (const [index, statement] of statements.entries()) {
    visit(walk, statement, current);
    const rest = canLeave(statement) ? statements.slice(index + 1).filter((next) => !isQuiet(next)) : [];
    if (rest[0]) current = open(walk, current, `the path from line ${lineOf(rest[0])} on`, rest[0], rest);
  }
  return region;
}

function visitBody(walk: Walk, parent: Region, name: string, head: SyntaxNode, body: SyntaxNode): Region {
  const statements = statementsOf(body);
  const label = name.startsWith("`") ? name : `${name} on line ${lineOf(head)}`;
  return visitStatements(walk, statements, open(walk, parent, label, head, statements));
}

function visitChoice(walk: Walk, node: SyntaxNode, region: Region): void {
  const [condition, then] = [field(node, "condition"), field(node, "consequence")];
  if (!condition || !then) return;
  const [test, initializer] = [quote(bare(condition).text), field(node, "initializer")];
  const taken = visitBody(walk, region, `the branch for ${test}`, node, then);
  if (initializer) visit(walk, initializer, region);
  visit(walk, condition, region, taken);
  const fix = (target: Region, value: boolean, kind: Mutant["kind"]): void => {
    if (walk.touches(condition)) target.mutants.push(conditionMutant(condition, value, kind));
  };
  // A way out that gives no value to get wrong may only save time, so it is enough that a test gets there.
  const statements = statementsOf(then).filter((statement) => !isQuiet(statement));
  const hasResult = taken.mutants.some(({ kind }) => kind === "result");
  const onlyJumps = !hasResult && statements.every((statement) => is(bare(statement), "jump", "return"));
  if (statements.length > 0) fix(taken, false, onlyJumps ? "detail" : "skip");
  if (is(node, "if")) fix(region, true, "operator");
  for (const other of alternativesOf(node).filter((arm) => !isQuiet(arm))) {
    const [chained] = is(other, "else") ? partsOf(other) : [other];
    if (chained && is(chained, "if")) visit(walk, chained, region);
    else if (is(node, "if")) visitBody(walk, region, "the `else` branch", other, other);
    else fix(visitBody(walk, region, `the branch for not ${test}`, other, other), true, "skip");
  }
}

/** The part of a node that runs only sometimes, and what to call it. */
function guardedPart(node: SyntaxNode): [string?, (SyntaxNode | null)?] {
  if (is(node, "loop")) return ["the body of the loop", field(node, "body")];
  if (is(node, "try")) return ["the `try` block", field(node, "body")];
  if (is(node, "variable")) return ["the `else` branch", field(node, "alternative")];
  if (!is(node, "case", "catch")) return [];
  const head = node.text.slice(0, (statementsOf(node)[0]?.startIndex ?? node.endIndex) - node.startIndex);
  return [`the branch ${quote(head.replace(/[\s{:]+$|\s*[-=]>\s*\{?\s*$/, ""))}`, node];
}

/** `taken` is the branch that this node is the condition of, or a part of the condition that counts towards it. */
function visit(walk: Walk, node: SyntaxNode, region: Region, taken?: Region): void {
  if (!walk.touches(node) || isQuiet(node)) return;
  for (const mutant of [...statementMutants(node), ...expressionMutants(node)])
    (taken && mutant.narrows ? taken : region).mutants.push(mutant);
  const [named, body] = [walk.named.get(node.id), is(node, "function") ? field(node, "body") : null];
  if (is(node, "if", "ternary")) visitChoice(walk, node, region);
  else if (is(node, "block")) visitStatements(walk, statementsOf(node), region);
  else if (body && (named || is(body, "block"))) {
    const inner = visitBody(walk, region, named ? quote(named.name) : "the function", node, body);
    if (named && inner.crash) inner.mutants.push(...named.reverts);
  } else {
    const [label, guarded] = guardedPart(node);
    const { start = 0, end = 0 } = label && guarded ? visitBody(walk, region, label, node, guarded).span : {};
    const passesOn = is(node, "parentheses") || CONNECTIVES.includes(operatorOf(node)?.text ?? "");
    for (const part of partsOf(node))
      if (part.endIndex <= start || part.startIndex >= end)
        visit(walk, part, region, passesOn ? taken : undefined);
  }
}

function prune(region: Region): Region {
  const placeOf = ({ splices }: Mutant): string => `${splices[0]?.start}-${splices[0]?.end}`;
  const results = new Set(region.mutants.filter(({ kind }) => kind === "result").map(placeOf));
  region.mutants = region.mutants.filter((one) => one.kind !== "literal" || !results.has(placeOf(one)));
  const isLive = ({ crash, mutants, children }: Region): boolean =>
    !!crash || mutants.length + children.length > 0;
  region.children = region.children.map(prune).filter(isLive);
  return region;
}

/** A file's changed functions, branches and edits, with the mutants of the changed lines in each. */
export function mapRegions(file: ChangedSource): Region {
  const { source, before, lines } = file;
  const changedUpTo = [0];
  for (let line = 1; line <= endLineOf(source.root); line++)
    changedUpTo.push((changedUpTo[line - 1] ?? 0) + Number(lines.has(line)));
  const [all, old] = [functionsOf(source), before ? functionsOf(before) : []];
  const walk: Walk = {
    touches: (node) => (changedUpTo[endLineOf(node)] ?? 0) > (changedUpTo[lineOf(node) - 1] ?? 0),
    named: new Map(all.map((one) => [one.node.id, { name: one.name, reverts: revertMutant(one, all, old) }])),
  };
  const top = new Region(null, "file", source.path, { line: 1, start: 0, end: source.text.length });
  visit(walk, source.root, top);
  const functions = regionsIn(prune(top)).filter(({ kind }) => kind === "function");
  for (const undo of undoMutants(file)) {
    const { line, start = 0, end = 0 } = { ...undo, ...undo.splices[0] };
    const parent = functions.find(({ span }) => span.start < end && start < span.end && span.line <= line);
    new Region(parent ?? top, "edit", `the edit on line ${line}`, { line, start, end }).mutants.push(undo);
  }
  return top;
}
