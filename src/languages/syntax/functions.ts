import type { Source, SyntaxNode } from "../language.js";
import { endLineOf, field, find, is, isComment, lineOf } from "./nodes.js";

export interface FunctionDefinition {
  /** Its own name, or that of the variable or property that it is assigned to. */
  name: string;
  node: SyntaxNode;
  /** A block, or a lambda's expression. */
  body: SyntaxNode;
  line: number;
  endLine: number;
}

/** How many nodes may stand around a definition, as an export and a declaration do. */
const MAX_WRAPPERS = 4;

function nameOf(node: SyntaxNode): string | undefined {
  const own = field(node, "name");
  const holder = own || node.parent?.namedChildCount !== 1 ? node.parent : node.parent.parent;
  const name = own ?? (is(holder, "variable", "entry") ? field(holder, "name") : null);
  return name?.text.split(".").at(-1);
}

/** Every function and method that has a name and a body, nested ones too, in the order of the file. */
export function functionsOf(source: Source): FunctionDefinition[] {
  return find(source.root, "function").flatMap((node) => {
    const body = field(node, "body");
    const name = body && nameOf(node);
    return body && name ? [{ name, node, body, line: lineOf(node), endLine: endLineOf(node) }] : [];
  });
}

/** The names that a statement defines. Null if it does anything else. */
export function namesDefinedBy(node: SyntaxNode, depth = 0): string[] | null {
  if (is(node, "function", "class", "variable")) {
    const name = field(node, "name");
    return is(name, "member") ? null : (name?.text.match(/[\w$]+/g) ?? []);
  }
  if (is(node, "mark", "typing", "string") || isComment(node)) return [];
  if (is(node, "call", "effect", "if", "loop", "try") || node.childCount === 0 || depth > MAX_WRAPPERS)
    return null;
  const inner = node.namedChildren.map((part) => namesDefinedBy(part, depth + 1));
  return inner.includes(null) ? null : inner.flatMap((names) => names ?? []);
}

/** An import, or a definition that is nothing but one. */
export function isImport(node: SyntaxNode): boolean {
  return is(node, "import") || /^[^(\n]{0,500}\brequire\([^()]*\);?$/.test(node.text);
}
