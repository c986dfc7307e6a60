import type { Source, SyntaxNode } from "../../../../languages/language.js";
import {
  bare,
  calleeOf,
  enclosing,
  field,
  find,
  is,
  partsOf,
  statementsOf,
} from "../../../../languages/syntax/nodes.js";
import { wordsIn } from "../../../../languages/syntax/tokens.js";
import { isDynamic, type Mutant, replacing } from "../mutant.js";
import { isQuiet, throws } from "../quiet.js";

/** Calls that are made for what they do, and whose value is returned only for brevity. */
const ACTION =
  /(?:^|\.)(?:push|add|append|set|put|delete|remove|clear|update|save|emit|send|json|write|end|dispatch|publish|notify|forEach|callback|cb|done|next|resolve|reject|on[A-Z]\w*)$/;

function wrongResult(source: Source, value: SyntaxNode, type = ""): Mutant[] {
  const code = value.text;
  if (code === "this" || code === "self") return [];
  // A comparator's 1 means the same as any larger number.
  const isSign = (code === "1" || code === "-1") && !type.startsWith("u");
  const text = isSign ? String(-Number(code)) : source.language.mutation.wrongValue(code, type);
  return text ? [replacing(source, value, "result", text, "gives a wrong value")] : [];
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
  const outside = wordsIn(`this self ${field(owner, "parameters")?.text}`);
  const own = wordsIn(
    find(owner, "variable")
      .map((node) => field(node, "name"))
      .map((name) => (is(name, "member") ? "" : name?.text))
      .join(" "),
  );
  return find(owner, "statement", "effect").some((statement) => {
    const [name = ""] = wordsIn(statement.text.slice(0, 100));
    return (
      is(statement.parent, "block", "case", "if", "else", "loop") &&
      is(bare(statement), "call", "effect") &&
      !isQuiet(statement) &&
      (outside.has(name) || !own.has(name))
    );
  });
}

function resultMutants(source: Source, node: SyntaxNode): Mutant[] {
  const { nothing, returnsLast, mainResult } = source.language.mutation;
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
    return [replacing(source, value, "removal", nothing, "is removed")];
  const type = field(owner, "type");
  const main = mainResult ? mainResult(value, type) : ([value, type?.text] as const);
  const isMain =
    !is(owner.parent?.parent, "call") && statementsOf(field(owner, "body")).at(-1)?.id === node.id;
  return (main ? wrongResult(source, main[0], main[1]) : []).map((mutant) => ({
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
  const [name = ""] = wordsIn(statement.text.slice(0, 100));
  return wordsIn(head?.text ?? "").has(name);
}

/** Whether it stands for itself, and does not give its value to what is around it. */
function isStatement(source: Source, node: SyntaxNode): boolean {
  const { parent } = node;
  if (is(node, "statement", "throw"))
    return is(parent, "block", "case", "else", "if", "loop") && field(parent, "initializer")?.id !== node.id;
  return is(parent, "block") && !(source.language.mutation.returnsLast && isLast(node));
}

function removalMutants(source: Source, node: SyntaxNode): Mutant[] {
  const { remove, assignmentDeclares } = source.language.mutation;
  const owner = isStatement(source, node) && enclosing(node, "function");
  if (!owner) return [];
  const effect = bare(node);
  if (is(effect, "throw") && isDynamic(source))
    return [
      replacing(source, node, "result", node.text.endsWith(";") ? "return;" : "return", "returns instead"),
    ];
  const acts = is(effect, "call", "effect") || node.text.startsWith("delete ");
  if (!acts || node.text.startsWith("super(") || throws(node) || drivesLoop(node)) return [];
  const name = (assignmentDeclares && is(effect, "variable") && field(effect, "name")?.text) || ".";
  if (!/[.[]/.test(name) && !wordsIn(source.text.slice(owner.startIndex, effect.startIndex)).has(name)) {
    const value = field(effect, "value");
    const isInBranch = !statementsOf(field(owner, "body")).some((statement) => statement.id === node.id);
    return value && isInBranch ? wrongResult(source, value) : [];
  }
  return [replacing(source, node, "removal", remove(node.text), "is removed")];
}

/** The changes to what this node returns or does. */
export function statementMutants(source: Source, node: SyntaxNode): Mutant[] {
  return [...resultMutants(source, node), ...removalMutants(source, node)];
}

export function crashMutant(source: Source, first: SyntaxNode): Mutant | null {
  const { crash, crashValue, returnsLast } = source.language.mutation;
  const { parent, startIndex } = first;
  const isAlone = is(first, "statement", "return", "throw", "jump", "if", "loop", "try");
  const isListed =
    is(parent, "block") || (is(parent, "case") && !!parent?.children.some(({ type }) => type === ":"));
  const code =
    crash(source.text.slice(source.text.lastIndexOf("\n", startIndex) + 1, startIndex)) + first.text;
  // Where every statement is an expression, braces need not make a block.
  const text = isListed ? code : isAlone && !returnsLast ? `{ ${code} }` : crashValue;
  return text ? replacing(source, first, "crash", text, "crashes") : null;
}
