import type { Queries } from "../../platform/store/database.js";
import { type ResearchContext, report } from "../context.js";
import { type Kb, openKb } from "../kb/open.js";
import { parseQuery } from "../kb/query.js";
import { sourceOf } from "../kb/source.js";
import { documentsNamed, findKb } from "../kb/store.js";
import { type Hints, type Judged, judgeClaim } from "../scoring/claim.js";
import { count } from "../wording.js";
import { changeMap, loadTree, type MapRow } from "./store.js";
import type { StoredNode } from "./tree.js";

/** Scores `text` as it would stand in the node's place. */
export async function judgeAt(
  kb: Kb,
  node: Partial<Pick<StoredNode, "about" | "basis" | "copied" | "original">>,
  text: string,
  widen?: Hints["widen"],
): Promise<Judged> {
  return judgeClaim(kb, text, {
    basis: node.basis,
    copied: node.copied && text === node.original,
    widen,
    question: node.about ? await parseQuery(kb, node.about) : undefined,
  });
}

/** The claims whose sources have been removed, moved, changed or rated since they were scored. */
export async function staleClaims(db: Queries, map: MapRow): Promise<StoredNode[]> {
  const claims = (await loadTree(db, map.name)).branch().filter((node) => node.claim);
  const cited = [...new Set(claims.flatMap((node) => Object.keys(node.versions ?? {})))];
  const rows = await documentsNamed(db, (await findKb(db, map.kb))?.id ?? "", cited);
  const current = new Map(rows.map((row) => [row.doc, sourceOf(row).version]));
  return claims.filter((node) =>
    Object.entries(node.versions ?? {}).some(([doc, version]) => current.get(doc) !== version),
  );
}

/** Rescores the stale claims, and resolves to their number. */
export async function refreshMap(context: ResearchContext, map: MapRow): Promise<number> {
  const { db } = context;
  const stale = await staleClaims(db, map);
  if (stale.length === 0) return 0;
  report(context, "Editor", `Rescoring ${count(stale.length, "claim")} on the map "${map.name}"`);
  const kb = await openKb(context, map.kb);
  const scores: [StoredNode, Judged][] = [];
  for (const node of stale) scores.push([node, await judgeAt(kb, node, node.text)]);
  await changeMap(db, map.name, {}, ({ tree }) => {
    for (const [{ id, text }, judged] of scores) if (tree.find(id)?.text === text) tree.rescore(id, judged);
  });
  return stale.length;
}

export async function refreshMapsOf(context: ResearchContext, kb: string): Promise<number> {
  let rescored = 0;
  for (const map of await context.db.all<MapRow>("SELECT * FROM maps WHERE kb = ?", [kb]))
    rescored += await refreshMap(context, map);
  return rescored;
}
