import { CredenceError } from "../../platform/errors.js";
import { authorOf, type ResearchContext } from "../context.js";
import { cleanName, kbName } from "../input.js";
import { createKb } from "../kb/store.js";
import type { MapChange, MapSummary, MindMap } from "../types.js";
import { listed } from "../wording.js";
import { answerTo } from "./answer.js";
import { type Direction, nextStep } from "./history.js";
import { refreshMap } from "./refresh.js";
import { currentReport } from "./report.js";
import { changeMap, findMap, loadTree, type MapRow, requireMap, turnChange } from "./store.js";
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
  const labelOf = async (direction: Direction): Promise<string | null> =>
    (await nextStep(db, name, authorOf(context), direction))?.label ?? null;
  return {
    name,
    kb,
    claims: nodes.filter((node) => node.claim).length,
    unreviewed: nodes.filter((node) => node.unreviewed).length,
    updatedAt,
    nodes,
    last: last === null ? null : currentReport(tree, { answers: [], ...JSON.parse(last) }),
    undo: await labelOf("undo"),
    redo: await labelOf("redo"),
  };
}

export async function createMap(
  { db }: ResearchContext,
  options: { map: string; kb: string },
): Promise<MapChange> {
  const [map, kb] = [cleanName(options.map, "map"), kbName(options.kb)];
  if (await findMap(db, map))
    throw new CredenceError("already-exists", `There is already a map "${map}". Choose another name.`);
  await createKb(db, kb);
  await changeMap(db, map, { createOn: kb }, () => {});
  return { map, changed: true, message: `Made the map "${map}".`, node: null };
}

async function turn(context: ResearchContext, name: string, direction: Direction): Promise<MapChange> {
  const map = await requireMap(context.db, name);
  const step = await turnChange(context.db, map.name, authorOf(context), direction);
  await refreshMap(context, map);
  const change = { map: map.name, changed: step?.changed ?? false, node: null };
  if (!step) return { ...change, message: `You have nothing to ${direction}.` };
  const done = step.changed ? (direction === "undo" ? "Undid" : "Redid") : `Could not ${direction}`;
  const why = `. Somebody has since changed or built on ${listed(step.stayed)}, which stayed.`;
  return { ...change, message: `${done}: ${step.label}${step.stayed.length > 0 ? why : ""}` };
}

/** Takes back the caller's own latest step. Other people's edits stay. */
export function undoMap(context: ResearchContext, options: { map: string }): Promise<MapChange> {
  return turn(context, options.map, "undo");
}

export function redoMap(context: ResearchContext, options: { map: string }): Promise<MapChange> {
  return turn(context, options.map, "redo");
}

/** For good: its history goes with it. */
export async function deleteMap({ db }: ResearchContext, options: { map: string }): Promise<MapChange> {
  const { name } = await requireMap(db, options.map);
  await db.run("DELETE FROM maps WHERE name = ?", [name]);
  return { map: name, changed: true, message: `Deleted the map "${name}".`, node: null };
}
