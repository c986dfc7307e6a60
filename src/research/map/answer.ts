import type { Part } from "../answer/draft.js";
import { ANSWERS } from "../answer/find.js";
import type { Answer, AnswerPoint, Citation } from "../types.js";
import { clip, listed, whereFrom } from "../wording.js";
import type { StoredNode, Tree } from "./tree.js";

const MAX_WORDS = 70;
/** An overview with fewer is better told by its first point. */
const MIN_THEMES = 3;

const UNANSWERED = "Your documents don't say.";

type Standing = Part & { node: StoredNode; citation: Citation };

/** A long sentence is cut down to the words around its answer. */
function shortened(text: string, phrase = ""): string {
  const before = text.slice(0, Math.max(0, text.indexOf(phrase))).split(" ").length;
  const skipped = Math.max(0, Math.min(before - MAX_WORDS / 2, text.split(" ").length - MAX_WORDS));
  return (skipped > 0 ? "…" : "") + clip(text.split(" ").slice(skipped).join(" "), MAX_WORDS);
}

function pointsOf(parts: readonly Standing[], rows: readonly string[]): AnswerPoint[] {
  return [...new Set([...rows, ...parts.flatMap(({ point }) => point ?? [])])].map((name) => ({
    name,
    items: parts
      .filter(({ point }) => point === name)
      .map(({ node, side, cell, citation }) => ({
        side: side ?? null,
        text: cell && side && !node.edited ? cell.value : node.text,
        claim: node.id,
        source: whereFrom(citation),
      })),
  }));
}

function textOf(
  tree: Tree,
  parts: readonly Standing[],
  points: readonly AnswerPoint[],
  sides: readonly string[],
): string {
  const names = points.filter(({ items }) => items.length > 0).map(({ name }) => name);
  if (sides.length > 0 ? names.length > 0 : names.length >= MIN_THEMES)
    return `${sides.length > 0 ? `${listed(sides, 4)}, compared by` : "Themes"}: ${names.join("; ")}.`;
  const [lead, ...rest] = parts;
  if (!lead) return UNANSWERED;
  const text = shortened(lead.node.text, lead.phrase);
  const opposing = lead.node.claim?.stance === "disputed" ? tree.find(lead.node.counterTo ?? "") : undefined;
  if (opposing) return `The sources disagree. ${text} Against that: ${shortened(opposing.text)}`;
  // Each part of the question gets its say.
  const others = rest.filter(
    ({ slice }, at) =>
      lead.slice && slice && slice !== lead.slice && rest.findIndex((each) => each.slice === slice) === at,
  );
  return [text, ...others.map(({ node, phrase }) => shortened(node.text, phrase))].join(" ");
}

/** A question's answer, from its claims as they now stand: one that was deleted, or has lost its sources, is no part of it. */
export function answerTo(tree: Tree, { text: question, answered }: StoredNode): Answer | null {
  if (!answered) return null;
  const { sides = [], rows = [] } = answered;
  const parts = answered.parts.flatMap((part): Standing[] => {
    const node = tree.find(part.id);
    const supporting = node?.claim?.citations.filter(({ stance }) => stance === "supported") ?? [];
    const citation = supporting.find(({ quote }) => quote === node?.basis) ?? supporting[0];
    return node && citation ? [{ ...part, node, citation }] : [];
  });
  const [lead] = parts;
  const points = lead ? pointsOf(parts, rows) : [];
  const single = sides.length === 0 && points.length < MIN_THEMES ? lead : undefined;
  const isWeakened =
    parts.length < answered.parts.length && (single ? single.confidence < ANSWERS : sides.length > 0);
  return {
    question,
    status: !lead ? "unanswered" : isWeakened ? "partial" : answered.status,
    text:
      !lead && answered.parts.length > 0
        ? "The claims that answered this were deleted, or have lost their sources."
        : (answered.note ?? textOf(tree, parts, points, sides)),
    claims: [...new Set(parts.map(({ node }) => node.id))],
    phrase: single?.phrase && single.node.text.includes(single.phrase) ? single.phrase : null,
    cell: (!single?.node.edited && single?.cell) || null,
    citation: single?.citation ?? null,
    sides,
    points,
  };
}
