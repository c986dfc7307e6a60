import { CredenceError } from "../../platform/errors.js";
import { authorOf, type ResearchContext } from "../context.js";
import { cleanText } from "../input.js";
import { openKb } from "../kb/open.js";
import type { MapChange } from "../types.js";
import { clip, count, quoted } from "../wording.js";
import { judgeAt } from "./refresh.js";
import { changeMap, loadTree, type MapRow, requireMap } from "./store.js";
import { MAX_DEPTH, publicNode, ROOT_ID, type StoredNode, type Tree } from "./tree.js";

export interface NodeOptions {
  map: string;
  node: string;
}

export async function readNode(
  { db }: ResearchContext,
  options: NodeOptions,
): Promise<[MapRow, StoredNode, Tree]> {
  const map = await requireMap(db, options.map);
  const tree = await loadTree(db, map.name);
  return [map, tree.get(options.node), tree];
}

export async function readClaim(context: ResearchContext, options: NodeOptions): ReturnType<typeof readNode> {
  const found = await readNode(context, options);
  if (found[1].claim) return found;
  throw new CredenceError(
    "bad-input",
    `${options.node} is a ${found[1].kind}, not a claim. Name a node that has a score.`,
  );
}

/** Makes one change that can be undone. `verb` names it in the history. */
export function applyEdit(
  context: ResearchContext,
  map: MapRow,
  [verb, subject]: [verb: string, subject: string],
  edit: (tree: Tree) => [node: StoredNode | null, message: string],
): Promise<MapChange> {
  const step = { label: `${verb} ${quoted(clip(subject, 8))}`, by: authorOf(context) };
  return changeMap(context.db, map.name, step, ({ tree }) => {
    const [node, message] = edit(tree);
    return { map: map.name, changed: true, message, node: node && publicNode(node) };
  });
}

export function unchanged(map: MapRow, node: StoredNode, message: string): MapChange {
  return { map: map.name, changed: false, message, node: publicNode(node) };
}

export function standing({ claim }: Pick<StoredNode, "claim">): string {
  return claim ? ` It scores ${claim.score} (${claim.band}, ${claim.stance}).` : "";
}

function assertShallow(tree: Tree, id: string): void {
  if (tree.branch(id).some((node) => tree.depth(node.id) > MAX_DEPTH))
    throw new CredenceError(
      "bad-input",
      `A map is at most ${MAX_DEPTH} nodes deep. Choose a parent nearer the root.`,
    );
}

/** Adds the user's own claim, which is scored like any other, or a topic, which is not. */
export async function addNode(
  context: ResearchContext,
  options: { map: string; parent?: string; text: string; kind?: "claim" | "topic" },
): Promise<MapChange> {
  const { kind = "claim", parent = ROOT_ID } = options;
  const text = cleanText(options.text, kind);
  const [map] = await readNode(context, { map: options.map, node: parent });
  const judged = kind === "claim" ? await judgeAt(await openKb(context, map.kb), {}, text) : {};
  return applyEdit(context, map, ["add", text], (tree) => {
    const node = tree.add(tree.get(parent).id, { kind, text, edited: true, ...judged });
    assertShallow(tree, node.id);
    return [node, `Added ${node.id}.${standing(node)}`];
  });
}

export async function editNode(
  context: ResearchContext,
  options: NodeOptions & { text: string },
): Promise<MapChange> {
  const text = cleanText(options.text, "text");
  const [map, old] = await readNode(context, options);
  if (text === old.text) return unchanged(map, old, `${old.id} already says that.`);
  const judged = old.claim && (await judgeAt(await openKb(context, map.kb), { about: old.about }, text));
  return applyEdit(context, map, ["edit", old.text], (tree) => {
    if (judged) tree.rescore(old.id, judged, text);
    const node = tree.update(old.id, { text, edited: true, basis: undefined });
    return [node, `Reworded ${node.id}.${standing(node)}`];
  });
}

export async function moveNode(
  context: ResearchContext,
  options: NodeOptions & { parent: string; index?: number },
): Promise<MapChange> {
  const [map, { id, text }] = await readNode(context, options);
  return applyEdit(context, map, ["move", text], (tree) => {
    const parent = tree.get(options.parent);
    if (tree.branch(id).includes(parent))
      throw new CredenceError(
        "bad-input",
        `${id} cannot go under itself or its own branch. Choose another parent.`,
      );
    const node = tree.place(id, parent.id, options.index);
    assertShallow(tree, id);
    return [node, `Moved ${id} under ${parent.id}.`];
  });
}

/** Deletes a node with all below it. Later research does not bring its claims back. */
export async function deleteNode(context: ResearchContext, options: NodeOptions): Promise<MapChange> {
  const [map, { id, text }] = await readNode(context, options);
  if (id === ROOT_ID)
    throw new CredenceError(
      "bad-input",
      "The root cannot be deleted. `credence map drop` deletes a whole map.",
    );
  return applyEdit(context, map, ["delete", text], (tree) => {
    const branch = tree.branch(id);
    for (const node of branch) tree.update(node.id, { deleted: true });
    for (const node of tree.branch())
      if (node.counterTo && !tree.find(node.counterTo)) tree.update(node.id, { counterTo: null });
    return [null, `Deleted ${count(branch.length, "node")}.`];
  });
}

/** Records that the user has looked at a flagged claim. Its score stays as it is. */
export async function reviewNode(context: ResearchContext, options: NodeOptions): Promise<MapChange> {
  const [map, old] = await readClaim(context, options);
  if (!publicNode(old).unreviewed) return unchanged(map, old, `${old.id} is not waiting for a review.`);
  return applyEdit(context, map, ["review", old.text], (tree) => [
    tree.update(old.id, { reviewed: true }),
    `Marked ${old.id} as reviewed.`,
  ]);
}
