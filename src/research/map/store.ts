import { CredenceError } from "../../platform/errors.js";
import type { Database, Queries } from "../../platform/store/database.js";
import { cleanName } from "../input.js";
import { addStep, type Direction, nextStep, type Snapshot, turnStep } from "./history.js";
import { revertible, type States } from "./revert.js";
import { isUnreviewed, Tree } from "./tree.js";

export interface MapRow {
  name: string;
  kb: string;
  updated_at: number;
  last: string | null;
  last_node: number;
}

export interface ChangeOptions {
  /** What an undo will say that it takes back. Without one the change cannot be undone. */
  label?: string;
  /** Who alone can undo it. */
  by?: string;
  /** Makes the map, on this knowledge base, if it does not exist. */
  createOn?: string;
}

export interface Draft {
  tree: Tree;
  /** Set it to replace the latest report. */
  last?: object;
}

export function findMap(db: Queries, name: string): Promise<MapRow | undefined> {
  return db.get<MapRow>("SELECT * FROM maps WHERE name = ?", [cleanName(name, "map")]);
}

export async function requireMap(db: Queries, name: string): Promise<MapRow> {
  const row = await findMap(db, name);
  if (row) return row;
  throw new CredenceError(
    "not-found",
    `No map is named "${name}". \`credence map list\` shows them, and \`credence research\` makes one.`,
  );
}

export async function loadTree(db: Queries, name: string, lastNumber?: number): Promise<Tree> {
  const rows = await db.all<{ body: string }>("SELECT body FROM map_nodes WHERE map = ?", [name]);
  return new Tree(
    rows.map((row) => JSON.parse(row.body)),
    lastNumber,
  );
}

async function write(tx: Queries, map: MapRow, { nodes, last }: Snapshot): Promise<void> {
  await tx.runMany(
    "DELETE FROM map_nodes WHERE map = ? AND id = ?",
    Object.keys(nodes).map((id) => [map.name, id]),
  );
  await tx.runMany(
    "INSERT INTO map_nodes (map, id, is_claim, unreviewed, body) VALUES (?, ?, ?, ?, ?)",
    Object.values(nodes).flatMap((node) =>
      node
        ? [
            [
              map.name,
              node.id,
              Number(node.kind === "claim" && !node.deleted),
              Number(isUnreviewed(node)),
              JSON.stringify(node),
            ],
          ]
        : [],
    ),
  );
  // Those who poll must see every change, even two in one millisecond.
  const now = Math.max(Date.now(), map.updated_at + 1);
  await tx.run("UPDATE maps SET updated_at = ?, last = ?, last_node = ? WHERE name = ?", [
    now,
    last,
    map.last_node,
    map.name,
  ]);
}

async function insertMap(tx: Queries, name: string, kb: string): Promise<void> {
  if (await findMap(tx, name)) return;
  await tx.run("INSERT INTO maps (name, kb, updated_at) VALUES (?, ?, 0)", [name, kb]);
  const root = new Tree([]).add(null, { kind: "root", text: name });
  await write(tx, await requireMap(tx, name), { nodes: { [root.id]: root }, last: null });
}

/** Applies `edit` to the map as it now stands, in one transaction. Score claims beforehand: `edit` must be quick. */
export function changeMap<T>(
  db: Database,
  given: string,
  options: ChangeOptions,
  edit: (draft: Draft) => T,
): Promise<T> {
  const name = cleanName(given, "map");
  return db.transaction(async (tx) => {
    if (options.createOn !== undefined) await insertMap(tx, name, options.createOn);
    const map = await requireMap(tx, name);
    const draft: Draft = { tree: await loadTree(tx, name, map.last_node) };
    const before = new Map(draft.tree.all().map((node) => [node.id, node]));
    const result = edit(draft);
    const after = new Map(draft.tree.all().map((node) => [node.id, node]));
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (id) =>
        before.get(id) !== after.get(id) && JSON.stringify(before.get(id)) !== JSON.stringify(after.get(id)),
    );
    if (changed.length === 0 && !draft.last) return result;
    const states = (nodes: typeof before): States =>
      Object.fromEntries(changed.map((id) => [id, nodes.get(id) ?? null]));
    const redo = { nodes: states(after), last: draft.last ? JSON.stringify(draft.last) : map.last };
    await write(tx, { ...map, last_node: draft.tree.lastNumber }, redo);
    const { label, by = "" } = options;
    if (label !== undefined && changed.length > 0)
      await addStep(tx, name, by, { label, undo: { nodes: states(before), last: map.last }, redo });
    return result;
  }, `map ${name}`);
}

/** Undoes or redoes this person's next step. Resolves to its label, and the nodes that had to stay as they are. */
export function turnChange(
  db: Database,
  name: string,
  by: string,
  direction: Direction,
): Promise<{ label: string; stayed: string[]; changed: boolean } | undefined> {
  return db.transaction(async (tx) => {
    const step = await nextStep(tx, name, by, direction);
    if (!step) return undefined;
    const map = await requireMap(tx, name);
    const tree = await loadTree(tx, name, map.last_node);
    const now: States = Object.fromEntries(tree.all().map((node) => [node.id, node]));
    const before: Snapshot = JSON.parse(step.undo);
    const after: Snapshot = step.redo ? JSON.parse(step.redo) : { nodes: now, last: map.last };
    const [left, target] = direction === "undo" ? [after, before] : [before, after];
    const nodes = revertible(now, left.nodes, target.nodes);
    const ids = Object.keys(nodes);
    const to = { nodes, last: map.last === left.last ? target.last : map.last };
    const from = { nodes: Object.fromEntries(ids.map((id) => [id, now[id] ?? null])), last: map.last };
    await write(tx, { ...map, last_node: tree.lastNumber }, to);
    await turnStep(tx, name, by, { step: step.step, direction, from, to });
    const stayed = Object.keys(target.nodes).filter((id) => !(id in nodes));
    return { label: step.label, stayed, changed: ids.length > 0 };
  }, `map ${name}`);
}
