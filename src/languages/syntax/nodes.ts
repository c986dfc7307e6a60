import type { SyntaxNode } from "./parse.js";

/** From 1. */
export function lineOf(node: SyntaxNode): number {
  return node.startPosition.row + 1;
}

export function endLineOf(node: SyntaxNode): number {
  return node.endPosition.row + 1;
}

export function field(node: SyntaxNode | null | undefined, name: string): SyntaxNode | null {
  return node?.childForFieldName(name) ?? null;
}

export function isComment(node: SyntaxNode): boolean {
  return node.type.endsWith("comment");
}

/** The named children, without comments. */
export function partsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return node?.namedChildren.filter((child) => !isComment(child)) ?? [];
}

export function contains(outer: SyntaxNode, inner: SyntaxNode): boolean {
  return outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}

/** The nodes around `node`, nearest first. */
export function ancestorsOf(node: SyntaxNode): SyntaxNode[] {
  const chain: SyntaxNode[] = [];
  for (
    let at: SyntaxNode | null = node.tree.rootNode;
    at && at.id !== node.id;
    at = at.childWithDescendant(node)
  ) {
    chain.push(at);
  }
  return chain.reverse();
}

/** The decorators, annotations or attributes of a definition. */
export function marksOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "function_item" || node.type === "mod_item") {
    const marks: SyntaxNode[] = [];
    for (let at = node.previousNamedSibling; at; at = at.previousNamedSibling) {
      if (at.type === "attribute_item") marks.unshift(at);
      else if (!isComment(at)) break;
    }
    return marks;
  }
  const first = node.firstNamedChild;
  if (first?.type === "modifiers") return partsOf(first);
  const { parent } = node;
  return parent?.type === "decorated_definition" ? partsOf(parent).slice(0, -1) : [];
}
