// Reads a syntax tree by the roles and fields that its language declares.
import type { Field, Role, Source, SyntaxNode } from "../language.js";

type Maybe = SyntaxNode | null | undefined;

const sources = new WeakMap<object, Source>();
const typeLists = new Map<string, string[]>();

/** Lets each node of the tree find its language. */
export function register(source: Source): Source {
  sources.set(source.root.tree, source);
  return source;
}

export function sourceOf(node: SyntaxNode): Source {
  return sources.get(node.tree) as Source;
}

export function typesOf({ language }: Source, role: Role): string[] {
  const listed = language.syntax.roles[role];
  if (!typeLists.has(listed)) typeLists.set(listed, listed.split(" ").filter(Boolean));
  return typeLists.get(listed) ?? [];
}

export function is(node: Maybe, ...roles: Role[]): boolean {
  if (!node) return false;
  const [source, type] = [sourceOf(node), node.type];
  return roles.some((role) => typesOf(source, role).includes(type)) && node.isNamed;
}

/** The nodes with any of these roles, `root` included, in the order of the file. */
export function find(root: SyntaxNode, ...roles: Role[]): SyntaxNode[] {
  const types = roles.flatMap((role) => typesOf(sourceOf(root), role));
  return types.length > 0 ? root.descendantsOfType(types).filter((node) => node.isNamed) : [];
}

export function field(node: Maybe, name: Field): SyntaxNode | null {
  return node
    ? (sourceOf(node).language.syntax.fields?.[name]?.(node) ?? node.childForFieldName(name))
    : null;
}

/** From 1. */
export function lineOf(node: SyntaxNode): number {
  return node.startPosition.row + 1;
}

export function endLineOf(node: SyntaxNode): number {
  return node.endPosition.row + 1;
}

export function isComment(node: SyntaxNode): boolean {
  return node.type.endsWith("comment");
}

/** The named children, without comments. */
export function partsOf(node: Maybe): SyntaxNode[] {
  return node?.namedChildren.filter((child) => !isComment(child)) ?? [];
}

export function contains(outer: SyntaxNode, inner: SyntaxNode): boolean {
  return outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}

/** The nodes around `node`, nearest first, up to `root`. */
export function ancestorsOf(node: SyntaxNode, root: SyntaxNode = node.tree.rootNode): SyntaxNode[] {
  const chain: SyntaxNode[] = [];
  for (let at: Maybe = root; at && at.id !== node.id; at = at.childWithDescendant(node)) chain.push(at);
  return chain.reverse();
}

export function enclosing(node: SyntaxNode, ...roles: Role[]): SyntaxNode | undefined {
  return ancestorsOf(node).find((outer) => is(outer, ...roles));
}

/** The decorators, annotations or attributes of a definition. */
export function marksOf(node: SyntaxNode): SyntaxNode[] {
  const marks = node.namedChildren.filter((child) => is(child, "mark"));
  for (
    let at = node.previousNamedSibling;
    at && (is(at, "mark") || isComment(at));
    at = at.previousNamedSibling
  )
    if (is(at, "mark")) marks.unshift(at);
  return marks;
}

/** Without its brackets, or the statement around it. */
export function bare(node: SyntaxNode): SyntaxNode {
  const inner = is(node, "parentheses", "statement") ? partsOf(node)[0] : undefined;
  return inner ? bare(inner) : node;
}

/** What is called, as written: `console.log`, `new Error`, `panic!`. Empty for anything but a call. */
export function calleeOf(node: SyntaxNode): string {
  if (!is(node, "call")) return "";
  const end = (field(node, "arguments") ?? field(node, "block"))?.startIndex ?? node.endIndex;
  return sourceOf(node).text.slice(node.startIndex, end).trim();
}

const SEPARATORS = [":", "=>", "->"];

/** A case or an entry, split into what it matches and what it then gives. */
export function sidesOf(node: SyntaxNode): [when: SyntaxNode[], then: SyntaxNode[]] {
  const parts = partsOf(node);
  const split =
    (node.children.findLast(({ type }) => SEPARATORS.includes(type)) ?? parts.at(-1))?.startIndex ?? 0;
  return [parts.filter((part) => part.startIndex < split), parts.filter((part) => part.startIndex >= split)];
}

/** The statements of a body, a case or a clause. A body that is one statement or expression gives itself. */
export function statementsOf(node: Maybe): SyntaxNode[] {
  if (!node) return [];
  const parts = partsOf(node);
  if (is(node, "block")) return parts.length === 1 && is(parts[0], "block") ? statementsOf(parts[0]) : parts;
  if (is(node, "else", "catch")) return statementsOf(parts.at(-1));
  return is(node, "case") ? sidesOf(node)[1].flatMap(statementsOf) : [node];
}

/** A condition that always or never holds. It is still written, so that its variables stay in use. */
export function fixedCondition(condition: SyntaxNode, value: boolean): string {
  const { always = "true ||", never = "false &&" } = sourceOf(condition).language.syntax;
  return `(${value ? always : never} (${condition.text}))`;
}
