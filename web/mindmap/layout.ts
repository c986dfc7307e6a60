import type { MapNode } from "../../src/server/schemas/maps.js";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Placed extends Box {
  node: MapNode;
  parent: Placed | undefined;
  /** From 1. */
  level: number;
  /** How many children it has, whether or not they are shown. */
  children: number;
  folded: boolean;
}

export interface Layout {
  /** In reading order. */
  placed: Placed[];
  bounds: Box;
}

const GAP = { across: 52, down: 10 };
const LINE = 18;
const MAX_LINES = 4;

export function isLow(node: MapNode): boolean {
  return node.claim?.band === "reach" || node.claim?.band === "flagged";
}

/** The nodes that pass `test`, with the path from the root to each. */
export function withAncestors(nodes: readonly MapNode[], test: (node: MapNode) => boolean): MapNode[] {
  const wanted = new Set<string | null>();
  for (const node of nodes.toReversed()) {
    if (node.parent === null || wanted.has(node.id) || test(node)) wanted.add(node.id).add(node.parent);
  }
  return nodes.filter((node) => wanted.has(node.id));
}

/** Estimated rather than measured, so that a thousand nodes are laid out without touching the page. */
function sizeOf({ kind, text, answer }: MapNode): { width: number; height: number } {
  const labelled = kind === "claim" || kind === "gap";
  const width = labelled
    ? 330
    : answer
      ? 240
      : Math.min(kind === "root" ? 170 : 210, Math.max(90, 40 + text.length * 8));
  const lines = Math.min(MAX_LINES, Math.ceil(text.length / ((width - 26) / (labelled ? 6.7 : 7.9))));
  const reply = answer
    ? 26 + LINE * Math.min(MAX_LINES, Math.ceil((answer.phrase ?? answer.text).length / ((width - 26) / 7.4)))
    : 0;
  return { width, height: Math.max(1, lines) * LINE + (labelled ? 42 : 20) + reply };
}

/** A tree from left to right, each parent level with the middle of its branch. `nodes` has parents first. */
export function layOut(nodes: readonly MapNode[], folded: ReadonlySet<string>): Layout {
  const childrenOf = new Map<string | null, MapNode[]>(nodes.map((node) => [node.id, []]));
  for (const node of nodes) childrenOf.get(node.parent)?.push(node);
  const placed: Placed[] = [];
  const pending: [MapNode, Placed | undefined][] = nodes[0] ? [[nodes[0], undefined]] : [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent] = next;
    const children = childrenOf.get(node.id) ?? [];
    const x = parent ? parent.x + parent.width + GAP.across : 0;
    const level = (parent?.level ?? 0) + 1;
    const here = {
      node,
      parent,
      level,
      x,
      y: 0,
      ...sizeOf(node),
      children: children.length,
      folded: folded.has(node.id) && children.length > 0,
    };
    placed.push(here);
    if (!here.folded) for (const child of children.toReversed()) pending.push([child, here]);
  }

  const below = new Map<Placed | undefined, number>();
  const spanOf = (item: Placed): number =>
    Math.max(item.height + GAP.down, below.get(item) ?? 0) + (below.has(item) ? GAP.down : 0);
  for (const item of placed.toReversed())
    below.set(item.parent, (below.get(item.parent) ?? 0) + spanOf(item));

  const cursor = new Map<Placed | undefined, number>();
  let width = 0;
  for (const item of placed) {
    const top = cursor.get(item.parent) ?? 0;
    const middle = top + spanOf(item) / 2;
    item.y = middle - item.height / 2;
    cursor.set(item.parent, top + spanOf(item));
    cursor.set(item, middle - (below.get(item) ?? 0) / 2);
    width = Math.max(width, item.x + item.width);
  }
  return { placed, bounds: { x: 0, y: 0, width, height: below.get(undefined) ?? 0 } };
}

/** Every link as one SVG path. */
export function linksOf(placed: readonly Placed[]): string {
  const curves = placed.map(({ parent, x, y, height }) => {
    if (!parent) return "";
    const [fromX, fromY, toY] = [parent.x + parent.width, parent.y + parent.height / 2, y + height / 2];
    const bend = (fromX + x) / 2;
    return `M${fromX} ${fromY}C${bend} ${fromY} ${bend} ${toY} ${x} ${toY}`;
  });
  return curves.join("");
}

/** Whether a node, or a source that it cites, has each of the words, in any order. */
export function hasWords({ text, claim }: MapNode, sought: string): boolean {
  const fold = (words: string): string => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const said = fold([text, ...(claim?.citations.map(({ source }) => source) ?? [])].join(" "));
  return fold(sought)
    .split(/\s+/)
    .every((word) => said.includes(word));
}
