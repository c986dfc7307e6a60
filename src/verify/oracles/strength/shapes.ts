// The node types of the six grammars that play the same part.
import { FUNCTION_TYPES } from "../../../languages/syntax/functions.js";
import { field, partsOf } from "../../../languages/syntax/nodes.js";
import type { SyntaxNode } from "../../../languages/syntax/parse.js";

export const BLOCK = /^(?:statement_block|block|constructor_body|statement_list)$/;
export const IF = /^(?:if_statement|if_expression|elif_clause)$/;
export const TERNARY = /^(?:ternary|conditional)_expression$/;
export const LOOP = /^(?:for|for_in|enhanced_for|while|do)_statement$|^(?:for|while|loop)_expression$/;
export const CASE =
  /^(?:switch_(?:case|default|rule|block_statement_group)|(?:expression|default|type|communication)_case|case_clause|match_arm)$/;
export const CATCH = /^(?:catch|except)_clause$/;
export const CALL =
  /^(?:call|call_expression|method_invocation|macro_invocation|new_expression|object_creation_expression)$/;
export const BINARY = /^(?:binary_expression|binary_operator|boolean_operator|comparison_operator)$/;
export const THROW = /^(?:throw|raise)_statement$/;
export const RETURN = /^return_(?:statement|expression)$/;
export const JUMP = /^(?:break|continue)_(?:statement|expression)$/;
export const NUMBER =
  /^(?:number|integer|float|(?:int|integer|float|decimal_integer|decimal_floating_point)_literal)$/;

export function isFunction(node: SyntaxNode): boolean {
  return node.isNamed && FUNCTION_TYPES.includes(node.type);
}

export function enclosing(node: SyntaxNode, matches: (outer: SyntaxNode) => boolean): SyntaxNode | null {
  let outer = node.parent;
  while (outer && !matches(outer)) outer = outer.parent;
  return outer;
}

/** Without its brackets, or the statement around it. */
export function bare(node: SyntaxNode): SyntaxNode {
  const wraps = node.type === "parenthesized_expression" || node.type === "expression_statement";
  const inner = wraps ? partsOf(node)[0] : undefined;
  return inner ? bare(inner) : node;
}

/** The statements of a body, a case or a clause. A body that is one statement or expression gives itself. */
export function statementsOf(node: SyntaxNode | null): SyntaxNode[] {
  if (!node) return [];
  const parts = partsOf(node);
  if (BLOCK.test(node.type)) return parts[0]?.type === "statement_list" ? partsOf(parts[0]) : parts;
  if (/^(?:else_clause|catch_clause|except_clause|case_clause|match_arm|switch_rule)$/.test(node.type))
    return statementsOf(parts.at(-1) ?? null);
  if (!CASE.test(node.type)) return [node];
  const colon = node.children.findLast((child) => child.type === ":")?.startIndex ?? 0;
  return parts.filter((part) => part.startIndex > colon).flatMap(statementsOf);
}

/** What is called, as written: `console.log`, `Error`, `panic`. Empty for anything but a call. */
export function calleeOf(node: SyntaxNode): string {
  if (!CALL.test(node.type)) return "";
  const list = field(node, "arguments") ?? node.lastNamedChild;
  const head = node.text.slice(0, (list?.startIndex ?? node.endIndex) - node.startIndex);
  return head.slice(-200).replace(/^new |[\s!?]/g, "");
}

export function operatorOf(node: SyntaxNode): SyntaxNode | null {
  return field(node, "operator") ?? field(node, "operators");
}

export function ternaryParts(node: SyntaxNode): (SyntaxNode | undefined)[] {
  const [first, second, third] = partsOf(node);
  return node.type === "conditional_expression" ? [second, first, third] : [first, second, third];
}
