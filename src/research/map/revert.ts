import { isDeepStrictEqual } from "node:util";
import { ROOT_ID, type StoredNode } from "./tree.js";

/** Nodes by id. A null one does not exist. */
export type States = Record<string, StoredNode | null>;

/** Scores follow the documents, whoever is editing, so a new score is nobody's edit. */
function isSame(a: StoredNode | null, b: StoredNode | null): boolean {
  const edits = (node: StoredNode | null): unknown => node && { ...node, claim: null, versions: null };
  return isDeepStrictEqual(edits(a), edits(b));
}

/** The ids among `chosen` that would cut another node off from the root, or erase one that another points to. */
function culprits(now: States, chosen: States): string[] {
  const after = { ...now, ...chosen };
  return Object.values(after).flatMap((node) => {
    if (!node || node.deleted) return [];
    const path = new Set<string>();
    let id = node.id;
    for (; id !== ROOT_ID && !path.has(id); id = after[id]?.parent ?? "") {
      path.add(id);
      if (!after[id] || after[id]?.deleted) break;
    }
    const cutOff = id === ROOT_ID ? [] : [...path].filter((each) => each in chosen).slice(-1);
    const pointedTo =
      node.id in chosen ? [] : [node.counterTo ?? "", ...(node.answered?.parts.map((part) => part.id) ?? [])];
    return [...cutOff, ...pointedTo.filter((each) => chosen[each] === null)];
  });
}

/**
 * As much of `target` as can be put back without touching anyone else's work. A node stays if it is
 * no longer as the step `left` it, or if something that stays needs it.
 */
export function revertible(now: States, left: States, target: States): States {
  const chosen = Object.fromEntries(
    Object.entries(target).filter(([id]) => isSame(now[id] ?? null, left[id] ?? null)),
  );
  for (let needed = culprits(now, chosen); needed.length > 0; needed = culprits(now, chosen))
    for (const id of needed) delete chosen[id];
  return chosen;
}
