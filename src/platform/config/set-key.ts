import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq, type Node, parse, parseDocument, stringify } from "yaml";
import type { ConfigChange } from "./own-edits.js";

type Path = ConfigChange["path"];

function nest(path: Path, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
}

function inline(value: unknown): string {
  return stringify(value, { collectionStyle: "flow", blockQuote: false, lineWidth: 0 }).trim();
}

function block(value: unknown, indent: number): string {
  return stringify(value, { lineWidth: 0 }).replace(/^(?=.)/gm, " ".repeat(indent));
}

function columnOf(text: string, offset: number): number {
  return offset - (text.lastIndexOf("\n", offset - 1) + 1);
}

/** Where the last value under a node ends. A block's own range also takes in the comments after it. */
function endOf(node: Node): number {
  const last = (isMap(node) || isSeq(node)) && !node.flow ? node.items.at(-1) : undefined;
  const child = isNode(last) ? last : (last as { value?: unknown } | undefined)?.value;
  return isNode(child) ? endOf(child) : (node.range?.[1] ?? 0);
}

function lineEnd(text: string, offset: number): number {
  return text.indexOf("\n", offset - 1) + 1 || text.length;
}

function insertLines(text: string, offset: number, lines: string): string {
  const head = text.slice(0, offset);
  return `${head}${head === "" || head.endsWith("\n") ? "" : "\n"}${lines}${text.slice(offset)}`;
}

/** Changes only the characters that must change. Undefined where the layout is not one that it knows. */
function splice(text: string, node: unknown, path: Path, value: unknown): string | undefined {
  if (!isNode(node) || !node.range) return undefined;
  const [start, end] = node.range;
  const [key, ...rest] = path;
  if (key === undefined) return text.slice(0, start) + inline(value) + text.slice(end);
  if (isSeq(node)) {
    if (node.items[Number(key)]) return splice(text, node.items[Number(key)], rest, value);
    if (node.flow) return undefined;
    return insertLines(text, lineEnd(text, endOf(node)), block(nest(path, value), columnOf(text, start)));
  }
  if (!isMap(node)) return undefined;
  const pair = node.items.find((item) => isScalar(item.key) && item.key.value === key);
  if (!pair && node.flow) {
    const head = text.slice(0, end - 1).trimEnd();
    const entry = `${/[{,]$/.test(head) ? "" : ","} ${inline(key)}: ${inline(nest(rest, value))}`;
    return head + entry + text.slice(head.length);
  }
  const indent = columnOf(text, start);
  if (!pair) return insertLines(text, lineEnd(text, endOf(node)), block(nest(path, value), indent));
  const [keyStart = 0, keyEnd = 0] = (pair.key as Node).range ?? [];
  const old = pair.value as Node;
  if (value === undefined && rest.length === 0) {
    return text.slice(0, keyStart - indent) + text.slice(lineEnd(text, endOf(old)));
  }
  if (isScalar(old) && old.source === "") {
    const added = nest(rest, value);
    if (typeof added === "object") return insertLines(text, lineEnd(text, keyEnd), block(added, indent + 2));
    return `${text.slice(0, keyEnd + 1)} ${inline(added)}${text.slice(keyEnd + 1)}`;
  }
  if (rest.length === 0 && (isMap(old) || isSeq(old)) && !old.flow) {
    const lines = block({ [key]: value }, indent).slice(indent);
    return text.slice(0, keyStart) + lines + text.slice(lineEnd(text, endOf(old)));
  }
  return splice(text, old, rest, value);
}

/** YAML text with one key set or removed, and its comments kept. The text must parse. */
export function setKey(text: string, { path, value }: ConfigChange): string {
  const document = parseDocument(text);
  if (value === undefined && !document.hasIn(path)) return text;
  if (document.toJS() === null) return insertLines(text, text.length, block(nest(path, value), 0));
  const spliced = splice(text, document.contents, path, value);

  // The library's own edit says what the result must mean, and stands in, reformatted, for odd layouts.
  const blank = path.findIndex((_, depth) => (document.getIn(path.slice(0, depth + 1)) ?? null) === null);
  const depth = blank === -1 ? path.length : blank + 1;
  if (value === undefined) document.deleteIn(path);
  else document.setIn(path.slice(0, depth), document.createNode(nest(path.slice(depth), value)));
  const rewritten = document.toString({ lineWidth: 0 });
  if (spliced === undefined || parseDocument(spliced).errors.length > 0) return rewritten;
  return isDeepStrictEqual(parse(spliced), parse(rewritten)) ? spliced : rewritten;
}
