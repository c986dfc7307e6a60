import type { ResearchContext } from "../context.js";
import type { MapChange, MapSummary, MindMap } from "../types.js";
import { answerTo } from "./answer.js";
import { refreshMap } from "./refresh.js";
import { latestChange, loadTree, type MapRow, requireMap, undoChange } from "./store.js";
import { publicNode } from "./tree.js";

/** The latest changed first. */
export async function listMaps({ db }: ResearchContext): Promise<MapSummary[]> {
  const rows = await db.all<MapRow & Pick<MapSummary, "claims" | "unreviewed">>(
    `SELECT name, kb, updated_at, SUM(is_claim) AS claims, SUM(unreviewed) AS unreviewed
     FROM maps JOIN map_nodes ON map = name GROUP BY name, kb, updated_at ORDER BY updated_at DESC, name`,
  );
  return rows.map(({ name, kb, claims, unreviewed, updated_at }) => ({
    name,
    kb,
    claims,
    unreviewed,
    updatedAt: updated_at,
  }));
}

/** No score that it gives rests on a source that is gone. */
export async function getMap(context: ResearchContext, options: { map: string }): Promise<MindMap> {
  const { db } = context;
  await refreshMap(context, await requireMap(db, options.map));
  const { name, kb, updated_at: updatedAt, last } = await requireMap(db, options.map);
  const tree = await loadTree(db, name);
  const nodes = tree.branch().map((node) => publicNode(node, answerTo(tree, node)));
  return {
    name,
    kb,
    claims: nodes.filter((node) => node.claim).length,
    unreviewed: nodes.filter((node) => node.unreviewed).length,
    updatedAt,
    nodes,
    last: last === null ? null : { answers: [], ...JSON.parse(last) },
    undo: (await latestChange(db, name))?.label ?? null,
  };
}

export async function undoMap(context: ResearchContext, options: { map: string }): Promise<MapChange> {
  const map = await requireMap(context.db, options.map);
  const label = await undoChange(context.db, map);
  await refreshMap(context, map);
  return {
    map: map.name,
    changed: label !== undefined,
    message: label ? `Undid: ${label}` : "There is nothing to undo.",
    node: null,
  };
}

/** For good: its history goes with it. */
export async function deleteMap({ db }: ResearchContext, options: { map: string }): Promise<MapChange> {
  const { name } = await requireMap(db, options.map);
  await db.run("DELETE FROM maps WHERE name = ?", [name]);
  return { map: name, changed: true, message: `Deleted the map "${name}".`, node: null };
}
