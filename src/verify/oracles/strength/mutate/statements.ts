import type { Mutation, SyntaxNode } from "../../../../languages/language.js";
import { namesDefinedBy } from "../../../../languages/syntax/functions.js";
import {
  bare,
  calleeOf,
  enclosing,
  field,
  find,
  is,
  partsOf,
  sourceOf,
  statementsOf,
} from "../../../../languages/syntax/nodes.js";
import { isQuiet, throws } from "../../../../languages/syntax/quiet.js";
import { wordsIn } from "../../../../languages/syntax/tokens.js";
import { isDynamic, type Mutant, replacing } from "../mutant.js";

/** Calls that are made for what they do, and whose value is returned only for brevity. */
const ACTION =
  /(?:^|\.)(?:push|add|append|set|put|delete|remove|clear|update|save|emit|send|json|write|end|dispatch|publish|notify|forEach|callback|cb|done|next|resolve|reject|on[A-Z]\w*)$/;

const mutationOf = (node: SyntaxNode): Mutation => sourceOf(node).language.mutation;
const firstWord = ({ text }: SyntaxNode): string => [...wordsIn(text.slice(0, 100))][0] ?? "";

function wrongResult(value: SyntaxNode, type = ""): Mutant[] {
  const code = value.text;
  if (code === "this" || code === "self") return [];
  // A comparator's 1 means the same as any larger number.
  const isSign = (code === "1" || code === "-1") && !type.startsWith("u");
  const text = isSign ? String(-Number(code)) : mutationOf(value).wrongValue(code, type);
  return text ? [replacing(value, "result", text, "gives a wrong value")] : [];
}

/** Whether its value is that of one of its parts. */
function passesOn(node: SyntaxNode): boolean {
  const holdsCases = (part: SyntaxNode | null): boolean => is(part?.lastNamedChild, "case");
  return (
    is(node, "block", "statement", "if", "else", "case") ||
    holdsCases(node) ||
    holdsCases(node.lastNamedChild)
  );
}

/** Whether its value is the last that its function computes. */
function isLast(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent || node.text.endsWith(";")) return false;
  if (is(parent, "function")) return field(parent, "body")?.id === node.id;
  const isArm = is(node, "case") || (is(parent, "if") && field(parent, "condition")?.id !== node.id);
  return passesOn(parent) && (isArm || partsOf(parent).at(-1)?.id === node.id) && isLast(parent);
}

/** Whether any statement acts on something other than the function's own variables. */
function hasEffects(owner: SyntaxNode): boolean {
  const own = new Set(find(owner, "variable").flatMap((node) => namesDefinedBy(node)?.slice(0, 1) ?? []));
  return find(owner, "statement", "effect")
    .filter((node) => isStatement(node) && is(bare(node), "call", "effect") && !isQuiet(node))
    .some(
      (node) =>
        !own.has(firstWord(node)) || wordsIn(field(owner, "parameters")?.text ?? "").has(firstWord(node)),
    );
}

function resultMutants(node: SyntaxNode): Mutant[] {
  const { nothing, returnsLast, mainResult } = mutationOf(node);
  const isBody =
    is(node.parent, "function") && field(node.parent, "body")?.id === node.id && !is(node, "block");
  const isGiven =
    isBody || (returnsLast && !passesOn(node) && !is(node, "loop") && !throws(node) && isLast(node));
  const value = is(node, "return") ? partsOf(node)[0] : isGiven ? node : undefined;
  const owner = value && enclosing(node, "function");
  if (!value || !owner) return [];
  const effect = bare(value);
  if (
    nothing &&
    ((is(effect, "effect") && !/^(?:await|yield)/.test(effect.text)) || ACTION.test(calleeOf(effect)))
  )
    return [replacing(value, "removal", nothing, "is removed")];
  const type = field(owner, "type");
  const main = mainResult ? mainResult(value, type) : ([value, type?.text] as const);
  const isMain =
    !is(owner.parent?.parent, "call") && statementsOf(field(owner, "body")).at(-1)?.id === node.id;
  return (main ? wrongResult(main[0], main[1]) : []).map((mutant) => ({
    ...mutant,
    essential: isMain && !hasEffects(owner),
  }));
}

/** Without it the loop around it would never end, which costs a time-out and shows nothing. */
function drivesLoop(statement: SyntaxNode): boolean {
  const loop = enclosing(statement, "loop", "function");
  const head = is(loop, "loop")
    ? (field(loop, "condition") ??
      partsOf(loop)
        .slice(0, 1)
        .find((part) => is(part, "binary")))
    : null;
  return wordsIn(head?.text ?? "").has(firstWord(statement));
}

/** Whether it stands for itself, and does not give its value to what is around it. */
function isStatement(node: SyntaxNode): boolean {
  const { parent } = node;
  if (is(node, "statement", "throw"))
    return is(parent, "block", "case", "else", "if", "loop") && field(parent, "initializer")?.id !== node.id;
  return is(parent, "block") && !(mutationOf(node).returnsLast && isLast(node));
}

function removalMutants(node: SyntaxNode): Mutant[] {
  const { remove, assignmentDeclares } = mutationOf(node);
  const owner = isStatement(node) && enclosing(node, "function");
  if (!owner) return [];
  const effect = bare(node);
  if (is(effect, "throw") && isDynamic(sourceOf(node)))
    return [replacing(node, "result", node.text.endsWith(";") ? "return;" : "return", "returns instead")];
  const acts = is(effect, "call", "effect") || node.text.startsWith("delete ");
  if (!acts || node.text.startsWith("super(") || throws(node) || drivesLoop(node)) return [];
  const name = (assignmentDeclares && is(effect, "variable") && field(effect, "name")?.text) || ".";
  if (!/[.[]/.test(name) && !wordsIn(owner.text.slice(0, effect.startIndex - owner.startIndex)).has(name)) {
    const value = field(effect, "value");
    const isInBranch = !statementsOf(field(owner, "body")).some((statement) => statement.id === node.id);
    return value && isInBranch ? wrongResult(value) : [];
  }
  return [replacing(node, "removal", remove(node.text), "is removed")];
}

/** The changes to what this node returns or does. */
export function statementMutants(node: SyntaxNode): Mutant[] {
  return [...resultMutants(node), ...removalMutants(node)];
}

export function crashMutant(first: SyntaxNode): Mutant | null {
  const { crash, crashValue, returnsLast } = mutationOf(first);
  const { parent, startIndex } = first;
  const isAlone = is(first, "statement", "return", "throw", "jump", "if", "loop", "try");
  const isListed =
    is(parent, "block") || (is(parent, "case") && !!parent?.children.some(({ type }) => type === ":"));
  const file = sourceOf(first).text;
  const code = crash(file.slice(file.lastIndexOf("\n", startIndex) + 1, startIndex)) + first.text;
  const text = isListed ? code : isAlone && !returnsLast ? `{ ${code} }` : crashValue;
  return text ? replacing(first, "crash", text, "crashes") : null;
}
