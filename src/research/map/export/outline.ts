import type { Answer, AnswerPoint, Citation, MapNode, MindMap } from "../../types.js";
import { whereFrom } from "../../wording.js";

export interface Branch extends MapNode {
  children: Branch[];
}

export function outlineOf(map: MindMap): Branch {
  const branches = new Map<string | null, Branch>(
    map.nodes.map((node) => [node.id, { ...node, children: [] }]),
  );
  for (const branch of branches.values()) branches.get(branch.parent)?.children.push(branch);
  return branches.get(map.nodes[0]?.id ?? null) as Branch;
}

/** Every format shows this beside a claim, so that no export can lose the mark of an unreviewed one. */
export function markOf({ claim, unreviewed }: MapNode): string {
  if (!claim) return "";
  const stance = claim.stance === "supported" ? [] : [claim.stance];
  return [`${claim.score} ${claim.band}`, ...stance, ...(unreviewed ? ["UNREVIEWED"] : [])].join(", ");
}

export function labelOf(node: MapNode): string {
  if (node.claim) return `[${markOf(node)}] ${node.text}`;
  return node.gap ? `Gap (${node.gap.kind}): ${node.text}` : node.text;
}

/** An answer on one line, with its source. */
export function answerLine({ status, text, citation }: Answer): string {
  return `${ANSWER_WORDS[status]}: ${text}${citation ? ` (${whereFrom(citation)})` : ""}`;
}

/** A comparison's rows, each with its name and then an item or none for each side. */
export function rowsOf({ sides, points }: Answer): [string, (AnswerPoint["items"][number] | undefined)[]][] {
  return sides.length > 0
    ? points.map(({ name, items }) => [name, sides.map((side) => items.find((item) => item.side === side))])
    : [];
}

export const NOT_SAID = "Not found";

export const ANSWER_WORDS: Readonly<Record<Answer["status"], string>> = {
  answered: "Answer",
  partial: "In part, or perhaps",
  unanswered: "No answer",
};

export const STANCE_WORDS: Readonly<Record<Citation["stance"], string>> = {
  supported: "For",
  contradicted: "Against",
  unsupported: "Related",
};

export function partsOf({ claim }: MapNode): string {
  return Object.entries(claim?.parts ?? {})
    .map(([name, value]) => `${name} ${value}`)
    .join(", ");
}

/** Each cited document's number and entry, in order of first citation. */
export function referencesOf(map: MindMap): Map<string, { number: number; entry: string }> {
  const references = new Map<string, { number: number; entry: string }>();
  for (const { doc, reference, retracted } of map.nodes.flatMap((node) => node.claim?.citations ?? [])) {
    if (!references.has(doc))
      references.set(doc, {
        number: references.size + 1,
        entry: `${reference}${retracted ? " (retracted)" : ""}`,
      });
  }
  return references;
}

export function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\ufffe\uffff]|\p{Cs}/gu, " ")
    .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}
