import { CredenceError } from "../../platform/errors.js";
import type { Database, Queries } from "../../platform/store/database.js";
import { cleanName } from "../input.js";
import type { MindMap } from "../types.js";
import { isUnreviewed, type StoredNode, Tree } from "./tree.js";

export interface MapRow {
  name: string;
  kb: string;
  updated_at: number;
  last: string | null;
}

/** What a change replaced. A null node did not exist. */
interface Undo {
  nodes: Record<string, StoredNode | null>;
  last: string | null;
}

export interface ChangeOptions {
  /** What an undo will say that it takes back. Without one the change cannot be undone. */
  label?: string;
  /** Makes the map, on this knowledge base, if it does not exist. */
  createOn?: string;
}

export interface Draft {
  tree: Tree;
  /** Set it to replace the latest result. */
  last?: MindMap["last"];
}

const UNDO_STEPS = 100;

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

export async function loadTree(db: Queries, name: string): Promise<Tree> {
  const rows = await db.all<{ body: string }>("SELECT body FROM map_nodes WHERE map = ?", [name]);
  return new Tree(rows.map((row) => JSON.parse(row.body)));
}

export function latestChange(
  db: Queries,
  name: string,
): Promise<{ step: number; label: string; undo: string } | undefined> {
  return db.get("SELECT step, label, undo FROM map_changes WHERE map = ? ORDER BY step DESC LIMIT 1", [name]);
}

async function write(tx: Queries, map: MapRow, { nodes, last }: Undo): Promise<void> {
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
  await tx.run("UPDATE maps SET updated_at = ?, last = ? WHERE name = ?", [now, last, map.name]);
}

async function createMap(tx: Queries, name: string, kb: string): Promise<void> {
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
    if (options.createOn !== undefined) await createMap(tx, name, options.createOn);
    const map = await requireMap(tx, name);
    const draft: Draft = { tree: await loadTree(tx, name) };
    const before = new Map(draft.tree.all().map((node) => [node.id, node]));
    const result = edit(draft);
    const after = new Map(draft.tree.all().map((node) => [node.id, node]));
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (id) =>
        before.get(id) !== after.get(id) && JSON.stringify(before.get(id)) !== JSON.stringify(after.get(id)),
    );
    if (changed.length === 0 && !draft.last) return result;
    const states = (nodes: typeof before): Undo["nodes"] =>
      Object.fromEntries(changed.map((id) => [id, nodes.get(id) ?? null]));
    await write(tx, map, { nodes: states(after), last: draft.last ? JSON.stringify(draft.last) : map.last });
    if (options.label !== undefined && changed.length > 0) {
      const step = ((await latestChange(tx, name))?.step ?? 0) + 1;
      const undo: Undo = { nodes: states(before), last: map.last };
      await tx.run("INSERT INTO map_changes (map, step, label, undo) VALUES (?, ?, ?, ?)", [
        name,
        step,
        options.label,
        JSON.stringify(undo),
      ]);
      await tx.run("DELETE FROM map_changes WHERE map = ? AND step <= ?", [name, step - UNDO_STEPS]);
    }
    return result;
  }, `map ${name}`);
}

/** Takes back the latest change, and resolves to its label. */
export function undoChange(db: Database, map: MapRow): Promise<string | undefined> {
  return db.transaction(async (tx) => {
    const change = await latestChange(tx, map.name);
    if (!change) return undefined;
    await write(tx, await requireMap(tx, map.name), JSON.parse(change.undo));
    await tx.run("DELETE FROM map_changes WHERE map = ? AND step = ?", [map.name, change.step]);
    return change.label;
  }, `map ${map.name}`);
}
