import { CredenceError } from "../../platform/errors.js";
import type { Part } from "../answer/draft.js";
import type { Judged } from "../scoring/claim.js";
import type { Answer, MapNode } from "../types.js";

export interface StoredNode extends Omit<MapNode, "unreviewed" | "answer"> {
  /** Siblings are shown in this order. */
  order: number;
  reviewed: boolean;
  /** A deleted node is kept out of sight, so that later research does not bring it back. */
  deleted: boolean;
  /** The words that it was made with, by which research knows it again after an edit. */
  original: string;
  /** What a claim is scored with besides its text: the question that it answers, and its writer's quote. */
  about?: string;
  basis?: string;
  /** Its original words are its basis, reworded only to name their subject. */
  copied?: boolean;
  /** Of a question: how it was last answered. `rows` are the points that a comparison was asked for, and `note` stands in for the text. */
  answered?: {
    status: Answer["status"];
    parts: (Part & { id: string })[];
    sides?: string[];
    rows?: string[];
    note?: string;
  };
  versions?: Judged["versions"];
}

export type NewNode = Pick<StoredNode, "kind" | "text"> & Partial<StoredNode>;

export const ROOT_ID = "n0";
export const MAX_DEPTH = 50;

/** A map's nodes, in memory. Nothing here touches the store. */
export class Tree {
  private readonly nodes: Map<string, StoredNode>;
  /** The highest that an id has had. None is given twice, so a redo never meets another node in its place. */
  lastNumber: number;

  constructor(nodes: readonly StoredNode[], lastNumber = -1) {
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    this.lastNumber = nodes.reduce((last, node) => Math.max(last, Number(node.id.slice(1))), lastNumber);
  }

  /** Deleted nodes too. */
  all(): StoredNode[] {
    return [...this.nodes.values()];
  }

  find(id: string): StoredNode | undefined {
    const node = this.nodes.get(id);
    return node?.deleted ? undefined : node;
  }

  get(id: string): StoredNode {
    const node = this.find(id);
    if (node) return node;
    throw new CredenceError(
      "not-found",
      `The map has no node "${id}". \`credence map show\` gives each node's id.`,
      { inPage: "That node is no longer on the map. Somebody may have deleted it." },
    );
  }

  children(id: string): StoredNode[] {
    return this.all()
      .filter((node) => node.parent === id && !node.deleted)
      .sort((a, b) => a.order - b.order);
  }

  /** A node and all below it, each parent before its children. */
  branch(id: string = ROOT_ID): StoredNode[] {
    const byParent = new Map<string | null, StoredNode[]>();
    for (const node of this.all().sort((a, b) => a.order - b.order)) {
      if (node.deleted) continue;
      const siblings = byParent.get(node.parent) ?? [];
      siblings.push(node);
      byParent.set(node.parent, siblings);
    }
    const visit = (node: StoredNode): StoredNode[] => [node, ...(byParent.get(node.id) ?? []).flatMap(visit)];
    return visit(this.get(id));
  }

  depth(id: string | null): number {
    return id === null ? 0 : 1 + this.depth(this.get(id).parent);
  }

  add(parent: string | null, node: NewNode): StoredNode {
    const id = `n${++this.lastNumber}`;
    const blank = { claim: null, gap: null, edited: false, counterTo: null, reviewed: false, deleted: false };
    const added = { ...blank, original: node.text, order: this.lastNumber, ...node, id, parent };
    this.nodes.set(id, added);
    return added;
  }

  update(id: string, change: Partial<StoredNode>): StoredNode {
    const updated = { ...this.get(id), ...change };
    this.nodes.set(id, updated);
    return updated;
  }

  /** A review covered the claim as it stood, so new words or a new stance need another. */
  rescore(id: string, judged: Judged, text: string = this.get(id).text): StoredNode {
    const old = this.get(id);
    const reviewed = old.reviewed && old.text === text && old.claim?.stance === judged.claim.stance;
    return this.update(id, { ...judged, text, reviewed });
  }

  /** Puts a node under `parent`, at `index` among its children or else last. */
  place(id: string, parent: string, index?: number): StoredNode {
    const siblings = this.children(parent).filter((node) => node.id !== id);
    const at = Math.min(index ?? siblings.length, siblings.length);
    const before = siblings[at - 1]?.order ?? (siblings[0]?.order ?? 0) - 2;
    const after = siblings[at]?.order ?? this.lastNumber + 1;
    return this.update(id, { parent, order: (before + after) / 2 });
  }

  /** Without trace, unlike a deletion by the user. */
  erase(id: string): void {
    this.nodes.delete(id);
  }
}

export function isUnreviewed(node: StoredNode): boolean {
  return !node.deleted && node.claim?.band === "flagged" && !node.reviewed;
}

export function publicNode(node: StoredNode, answer: Answer | null = null): MapNode {
  const { id, parent, kind, text, claim, gap, edited, counterTo } = node;
  return { id, parent, kind, text, claim, gap, answer, unreviewed: isUnreviewed(node), edited, counterTo };
}
