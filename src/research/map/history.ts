import type { Queries } from "../../platform/store/database.js";
import type { States } from "./revert.js";

/** The part of a map that a step changes. */
export interface Snapshot {
  nodes: States;
  last: string | null;
}

export type Direction = "undo" | "redo";

/** `undo` and `redo` are snapshots from before and after it. A step of the first release has no `redo`. */
export interface Step {
  step: number;
  label: string;
  undo: string;
  redo: string | null;
}

const UNDO_STEPS = 100;

/** The step that this person would undo or redo. One with no known author is anyone's, while it is the latest. */
export function nextStep(
  db: Queries,
  map: string,
  by: string,
  direction: Direction,
): Promise<Step | undefined> {
  const select = "SELECT step, label, undo, redo FROM map_changes WHERE map = ?";
  if (direction === "redo")
    return db.get(`${select} AND author = ? AND undone = 1 ORDER BY step LIMIT 1`, [map, by]);
  return db.get(
    `${select} AND undone = 0 AND (author = ? OR (author IS NULL AND
       step = (SELECT MAX(step) FROM map_changes WHERE map = ? AND undone = 0))) ORDER BY step DESC LIMIT 1`,
    [map, by, map],
  );
}

/** A new step ends its author's chance to redo. */
export async function addStep(
  tx: Queries,
  map: string,
  by: string,
  { label, undo, redo }: { label: string } & Record<Direction, Snapshot>,
): Promise<void> {
  const own = "FROM map_changes WHERE map = ? AND author = ?";
  await tx.run(`DELETE ${own} AND undone = 1`, [map, by]);
  await tx.run(
    `INSERT INTO map_changes (map, step, author, label, undo, redo)
     VALUES (?, (SELECT COALESCE(MAX(step), 0) + 1 FROM map_changes WHERE map = ?), ?, ?, ?, ?)`,
    [map, map, by, label, JSON.stringify(undo), JSON.stringify(redo)],
  );
  await tx.run(`DELETE ${own} AND step NOT IN (SELECT step ${own} ORDER BY step DESC LIMIT ${UNDO_STEPS})`, [
    map,
    by,
    map,
    by,
  ]);
}

/** Records that a step went in `direction`: from what and to what, which may be less than it first changed. */
export async function turnStep(
  tx: Queries,
  map: string,
  by: string,
  { step, direction, from, to }: { step: number; direction: Direction; from: Snapshot; to: Snapshot },
): Promise<void> {
  const [undo, redo] = direction === "undo" ? [to, from] : [from, to];
  await tx.run(
    "UPDATE map_changes SET author = ?, undone = ?, undo = ?, redo = ? WHERE map = ? AND step = ?",
    [by, Number(direction === "undo"), JSON.stringify(undo), JSON.stringify(redo), map, step],
  );
}
