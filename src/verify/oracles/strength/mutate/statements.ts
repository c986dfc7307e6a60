import { field, partsOf } from "../../../../languages/syntax/nodes.js";
import type { Source, SyntaxNode } from "../../../../languages/syntax/parse.js";
import { isDynamic, type Mutant, replacing } from "../mutant.js";
import { isQuiet } from "../quiet.js";
import {
  BLOCK,
  bare,
  CALL,
  CASE,
  calleeOf,
  enclosing,
  IF,
  isFunction,
  LOOP,
  RETURN,
  statementsOf,
  THROW,
} from "../shapes.js";
import { wrongValue } from "./wrong-value.js";

const EFFECT =
  /assignment|^update_expression$|^(?:inc|dec|send|delete)_statement$|^(?:await|yield)(?:_expression)?$/;

/** Calls that are made for what they do, and whose value is returned only for brevity. */
const ACTION =
  /(?:^|\.)(?:push|add|append|set|put|delete|remove|clear|update|save|emit|send|json|write|end|dispatch|publish|notify|forEach|callback|cb|done|next|resolve|reject|on[A-Z]\w*)$/;

function wrongResult(source: Source, value: SyntaxNode, type: SyntaxNode | null): Mutant[] {
  const text = /^(?:this|self)$/.test(value.text) ? null : wrongValue(source, value.text, type);
  return text ? [replacing(source, value, "result", text, "gives a wrong value")] : [];
}

/** Of Go's several results, the one that the caller looks at: the error or the `false`, or else the first. */
function goResult(source: Source, list: SyntaxNode, result: SyntaxNode | null): Mutant[] {
  const declared = result?.type === "parameter_list" ? partsOf(result) : [];
  const types = declared.flatMap((each) =>
    Array(Math.max(1, each.childrenForFieldName("name").length)).fill(field(each, "type")),
  );
  if (declared.length === 0) types.push(result);
  const values = partsOf(list);
  const [first, last] = [values[0], values.at(-1)];
  if (!first || !last || values.length !== types.length) return [];
  const failed = last.text === "false" || (types.at(-1)?.text === "error" && last.text !== "nil");
  return failed ? wrongResult(source, last, types.at(-1)) : wrongResult(source, first, types[0]);
}

/** Whether a Rust expression's value is what its function returns. */
function isTail(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent || node.text.endsWith(";")) return false;
  if (parent.type === "function_item") return field(parent, "body")?.id === node.id;
  const passesOn =
    parent.type === "block" || parent.type === "match_arm"
      ? partsOf(parent).at(-1)?.id === node.id
      : /^(?:expression_statement|else_clause|match_block|if_expression|match_expression)$/.test(
          parent.type,
        ) && partsOf(parent).length > 0;
  const isSubject = [
    field(parent, "condition"),
    parent.type === "match_expression" && field(parent, "value"),
  ].some((part) => part && part.id === node.id);
  return passesOn && !isSubject && isTail(parent);
}

/** Whether any statement acts on something other than the function's own variables. */
function hasEffects(owner: SyntaxNode): boolean {
  const body = field(owner, "body");
  const code = body?.text ?? "";
  const outside = new Set(["this", "self", ...(field(owner, "parameters")?.text.split(/[^\w$]+/) ?? [])]);
  const isLocal = (name = ""): boolean =>
    !outside.has(name) &&
    new RegExp(`(?<![\\w.])${name}(?: ?:[^=\\n]{0,60})? ?=[^=]|var ${name} `).test(code);
  return (
    body?.descendantsOfType(["expression_statement", "assignment_statement", "inc_statement"]) ?? []
  ).some((statement) => {
    const { type } = bare(statement);
    return (
      (CALL.test(type) || EFFECT.test(type)) &&
      !isQuiet(statement) &&
      !isLocal(/\w+/.exec(statement.text)?.[0])
    );
  });
}

function resultMutants(source: Source, node: SyntaxNode): Mutant[] {
  const passesOn =
    /^(?:block|expression_statement|else_clause|match_(?:block|arm|expression)|if_expression)$/.test(
      node.type,
    );
  const isBody =
    node.parent !== null &&
    isFunction(node.parent) &&
    field(node.parent, "body")?.id === node.id &&
    !BLOCK.test(node.type);
  const isRustTail =
    source.language === "rust" &&
    !passesOn &&
    !LOOP.test(node.type) &&
    !/^(?:panic|todo|unimplemented)!/.test(node.text) &&
    isTail(node);
  const value = RETURN.test(node.type) ? partsOf(node)[0] : isBody || isRustTail ? node : undefined;
  const owner = value && enclosing(node, isFunction);
  if (!value || !owner) return [];
  const effect = bare(value);
  if (isDynamic(source) && (/assignment|^update/.test(effect.type) || ACTION.test(calleeOf(effect))))
    return [
      replacing(source, value, "removal", source.language === "python" ? "None" : "undefined", "is removed"),
    ];
  const mutants =
    source.language === "go"
      ? goResult(source, value, field(owner, "result"))
      : wrongResult(source, value, field(owner, "return_type") ?? field(owner, "type"));
  const isMain =
    !/^argument/.test(owner.parent?.type ?? "") && statementsOf(field(owner, "body")).at(-1)?.id === node.id;
  return mutants.map((mutant) => ({ ...mutant, essential: isMain && !hasEffects(owner) }));
}

/** Without it the loop around it would never end, which costs a time-out and shows nothing. */
function drivesLoop(statement: SyntaxNode): boolean {
  const loop = enclosing(statement, (outer) => LOOP.test(outer.type) || isFunction(outer));
  if (!loop || !LOOP.test(loop.type)) return false;
  const head =
    loop.type === "for_statement" &&
    !field(loop, "left") &&
    !field(loop, "increment") &&
    !field(loop, "update")
      ? partsOf(loop)[0]
      : field(loop, "condition");
  const name = /[\p{L}_$][\w$]*/u.exec(statement.text)?.[0] ?? "";
  return (
    head?.type !== "for_clause" &&
    !BLOCK.test(head?.type ?? "") &&
    (head?.text.split(/[^\w$]+/) ?? []).includes(name)
  );
}

/** In Python the first assignment to a name is its declaration. */
function declaresName(source: Source, effect: SyntaxNode, owner: SyntaxNode): boolean {
  const target = effect.type === "assignment" ? field(effect, "left") : null;
  if (!target || /^(?:attribute|subscript)$/.test(target.type)) return false;
  return !source.text.slice(owner.startIndex, effect.startIndex).split(/\W+/).includes(target.text);
}

function removalMutants(source: Source, node: SyntaxNode): Mutant[] {
  const parent = node.parent?.type ?? "";
  const isStatement =
    /_statement$/.test(node.type) &&
    (BLOCK.test(parent) ||
      CASE.test(parent) ||
      parent === "else_clause" ||
      ((IF.test(parent) || LOOP.test(parent)) &&
        source.language !== "go" &&
        field(node.parent, "initializer")?.id !== node.id));
  const owner = isStatement ? enclosing(node, isFunction) : null;
  if (!owner) return [];
  if (THROW.test(node.type) && isDynamic(source))
    return [
      replacing(
        source,
        node,
        "result",
        source.language === "python" ? "return" : "return;",
        "returns instead",
      ),
    ];
  const effect = bare(node);
  const acts = CALL.test(effect.type) || EFFECT.test(effect.type) || /^delete |\?;$/.test(node.text);
  if (!acts || /^super\(|^panic\b/.test(node.text) || drivesLoop(node)) return [];
  if (parent === "switch_rule" && node.parent?.parent?.parent?.parent?.type !== "block") return [];
  if (declaresName(source, effect, owner)) {
    const value = field(effect, "right");
    const isInBranch = !statementsOf(field(owner, "body")).some((statement) => statement.id === node.id);
    return value && isInBranch ? wrongResult(source, value, null) : [];
  }
  const compiled = source.language === "java" ? `{ if (false) ${node.text} }` : `if false { ${node.text} }`;
  const text = source.language === "python" ? "pass" : isDynamic(source) ? "{}" : compiled;
  return [replacing(source, node, "removal", text, "is removed")];
}

/** The changes to what this node returns or does. */
export function statementMutants(source: Source, node: SyntaxNode): Mutant[] {
  return [...resultMutants(source, node), ...removalMutants(source, node)];
}

function crashBefore(source: Source, node: SyntaxNode): string | null {
  const { language, text } = source;
  const parent = node.parent?.type ?? "";
  const isListed = BLOCK.test(parent) || /^switch_(?:case|default|block_statement_group)$/.test(parent);
  const isStatement =
    isListed || (/_statement$/.test(node.type) && (parent !== "switch_rule" || THROW.test(node.type)));
  if (language === "python") {
    const indent = text.slice(text.lastIndexOf("\n", node.startIndex) + 1, node.startIndex);
    return isStatement ? `raise SystemError${indent.trim() ? "; " : `\n${indent}`}${node.text}` : "(1 / 0)";
  }
  if (language === "go") return `if true { panic(0) }; ${node.text}`;
  if (!isStatement && language !== "rust")
    return language === "java" ? null : "(() => { throw new Error() })()";
  const code = `${language === "rust" ? "if true { panic!() };" : "if (true) throw new Error();"} ${node.text}`;
  return isListed ? code : `{ ${code} }`;
}

export function crashMutant(source: Source, first: SyntaxNode): Mutant | null {
  const text = crashBefore(source, first);
  return text === null ? null : replacing(source, first, "crash", text, "crashes");
}
