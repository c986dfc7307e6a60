import { endLineOf, field, lineOf } from "./nodes.js";
import type { Source, SyntaxNode } from "./parse.js";

export interface FunctionDefinition {
  /** Its own name, or that of the variable or property that it is assigned to. */
  name: string;
  node: SyntaxNode;
  /** A block, or an arrow function's expression. */
  body: SyntaxNode;
  line: number;
  endLine: number;
}

export const FUNCTION_TYPES: string[] = [
  "function_declaration",
  "generator_function_declaration",
  "function_expression",
  "generator_function",
  "arrow_function",
  "method_definition",
  "function_definition",
  "lambda",
  "method_declaration",
  "constructor_declaration",
  "lambda_expression",
  "func_literal",
  "function_item",
  "closure_expression",
];

function nameOf(node: SyntaxNode): string | undefined {
  const own = field(node, "name");
  if (own) return own.text;
  const parent = node.parent?.type === "expression_list" ? node.parent.parent : node.parent;
  if (!parent || !/declarat|assignment|pair|field_definition/.test(parent.type)) return undefined;
  const target = ["name", "left", "key", "property", "pattern"]
    .map((name) => field(parent, name))
    .find(Boolean);
  return target?.text.split(".").at(-1);
}

/** Every function and method that has a name and a body, nested ones too, in the order of the file. */
export function functionsOf(source: Source): FunctionDefinition[] {
  return source.root.descendantsOfType(FUNCTION_TYPES).flatMap((node) => {
    const body = field(node, "body");
    const name = body && nameOf(node);
    return body && name ? [{ name, node, body, line: lineOf(node), endLine: endLineOf(node) }] : [];
  });
}
