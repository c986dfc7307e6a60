// Helpers for writing a language.
import { posix } from "node:path";
import type { Role, SyntaxNode } from "./language.js";

/** What most grammars call each role. A language spreads this, and replaces what differs. */
export const USUAL_ROLES: Readonly<Record<Role, string>> = {
  /** Named or not. */
  function: "function_definition method_declaration constructor_declaration lambda_expression",
  /** Any named type or module. */
  class: "class_declaration",
  /** Gives a `name` a `value`. */
  variable: "variable_declarator",
  import: "import_declaration",
  /** A decorator, annotation or attribute: a child of what it marks, or just before it. */
  mark: "",
  /** Types and declarations, which do nothing when the code runs. */
  typing: "",
  block: "block",
  /** Wraps an expression to make a statement of it. */
  statement: "expression_statement",
  /** A statement that asserts by its syntax. */
  assertion: "assert_statement",
  if: "if_statement",
  ternary: "ternary_expression",
  else: "else_clause",
  loop: "for_statement while_statement do_statement",
  /** One arm of a `switch` or a `match`. */
  case: "",
  try: "try_statement",
  catch: "catch_clause",
  return: "return_statement",
  throw: "throw_statement",
  jump: "break_statement continue_statement",
  call: "call_expression",
  /** `a.b`, with its `object`. */
  member: "",
  binary: "binary_expression",
  /** What is done for its effect, other than a call. */
  effect: "assignment_expression update_expression",
  /** Brackets that a formatter may add or remove. */
  parentheses: "parenthesized_expression",
  /** A literal array or tuple. */
  list: "",
  /** A key and its value in a literal table. */
  entry: "pair",
  string: "string_literal",
  /** Code inside a string. */
  interpolation: "interpolation",
};

/** Finds the first of these fields that a node has. */
export function fieldOf(...names: string[]): (node: SyntaxNode) => SyntaxNode | undefined {
  return (node) => names.flatMap((name) => node.childForFieldName(name) ?? [])[0];
}

/** Gives each extension one of the grammars that come with `@vscode/tree-sitter-wasm`. */
export function grammar(name: string, ...extensions: string[]): Record<string, string> {
  const file = `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`;
  return Object.fromEntries(extensions.map((extension) => [extension, file]));
}

/** The first group that took part in each match of a global pattern. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match.slice(1).find(Boolean) ?? []);
}

/** A path relative to the folder of the file `from`. */
export function beside(from: string, ...parts: string[]): string {
  return posix.join(posix.dirname(from), ...parts, ".");
}

/** The folders that hold a file, nearest first, down to `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

/** A wrong truth value or number, in a language with C's operators. Numbers move far, past any threshold. */
export function wrongScalar(code: string, type: string): string | null {
  if (/^bool(?:ean)?$/i.test(type)) return `!(${code})`;
  const isNumber =
    /^(?:u?int(?:\d*|eger)|float\d*|byte|rune|[iuf](?:\d+|size)|long|short|double|size_t|time\.Duration)$/i.test(
      type,
    );
  return isNumber ? `((${code}) + ${/^f\d/.test(type) ? "101.0" : "101"})` : null;
}
