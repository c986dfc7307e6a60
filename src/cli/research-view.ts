import type { ClaimBand } from "../confidence/bands.js";
import { answerLine, type Branch, outlineOf, STANCE_WORDS } from "../research/map/export/outline.js";
import type { ClaimScore, MapNode, MindMap } from "../research/types.js";
import { listed, whereFrom } from "../research/wording.js";
import { render, style } from "./style.js";

const PAINT: Readonly<Record<ClaimBand, (text: string) => string>> = {
  "well-supported": style.green,
  solid: style.green,
  reach: style.yellow,
  flagged: style.red,
};

export function screenWidth(): number {
  return Math.min(process.stdout.columns || 110, 120);
}

/** Breaks text at the terminal's edge, with `first` before its first line and `rest` before the others. */
export function wrap(
  text: string,
  first: string,
  rest: string,
  width = Math.max(30, screenWidth() - rest.length),
): string[] {
  const lines = [""];
  for (const word of text.split(/\s+/)) {
    const line = lines.at(-1) ?? "";
    if (line !== "" && render(`${line} ${word}`, false).length > width) lines.push(word);
    else lines[lines.length - 1] = line === "" ? word : `${line} ${word}`;
  }
  return lines.map((line, index) => (index === 0 ? first : rest) + line);
}

export function claimView(claim: ClaimScore): string {
  const { strength, consensus, specificity } = claim.parts;
  return [
    `${PAINT[claim.band](`${claim.score} ${claim.band}`)}, ${claim.stance}. ${claim.reason}`,
    style.dim(
      `Source strength ${strength}, consensus ${consensus}, specificity ${specificity}. Coverage ${claim.coverage.toFixed(2)}, level ${claim.level}.`,
    ),
    ...(claim.stance === "unsupported" && claim.level === 1
      ? [
          style.dim(
            "Level 1 matches words, and misses most rewordings. For meaning, run `credence models pull`.",
          ),
        ]
      : []),
    ...claim.citations.flatMap((citation) => [
      "",
      `${style.bold(STANCE_WORDS[citation.stance])}: ${whereFrom(citation)} ${style.dim(citation.doc)}`,
      ...wrap(`"${citation.quote}"`, "  ", "  "),
    ]),
  ].join("\n");
}

function nodeLine({ id, kind, text, claim, gap, unreviewed, counterTo }: MapNode): string {
  if (gap) return `${style.yellow(`Gap (${gap.kind}):`)} ${text} ${style.dim(id)}`;
  if (!claim) return `${kind === "topic" ? style.cyan(text) : style.bold(text)} ${style.dim(id)}`;
  const marks = [
    `${claim.score} ${claim.band}`,
    claim.stance !== "supported" && claim.stance,
    unreviewed && "UNREVIEWED",
  ];
  const sources = claim.citations.filter(({ stance }) => stance === "supported").map(whereFrom);
  const notes = [id, counterTo && `opposes ${counterTo}`, listed(sources, 2)].filter(Boolean).join(" · ");
  return `${PAINT[claim.band](`[${marks.filter(Boolean).join(", ")}]`)} ${text} ${style.dim(`(${notes})`)}`;
}

/** The map as a tree. With `only`, just the nodes that pass it and the way down to them. */
export function mapView(map: MindMap, only: (node: MapNode) => boolean = () => true): string {
  const shown = (node: Branch): boolean => only(node) || node.children.some(shown);
  function draw(node: Branch, first: string, rest: string): string[] {
    const children = node.children.filter(shown);
    const under = rest + (children.length > 0 ? "│  " : "   ");
    return [
      ...wrap(nodeLine(node), first, rest),
      ...(node.answer ? wrap(answerLine(node.answer), under, under) : []),
      ...children.flatMap((child, index) =>
        index < children.length - 1
          ? draw(child, `${rest}├─ `, `${rest}│  `)
          : draw(child, `${rest}└─ `, `${rest}   `),
      ),
    ];
  }
  return draw(outlineOf(map), "", "").join("\n");
}

export function nodeView(node: MapNode): string {
  const details = node.claim
    ? [claimView(node.claim)]
    : (node.gap?.suggestions.map((line) => `- ${line}`) ?? []);
  return [
    `${style.bold(node.text)} ${style.dim(node.id)}${node.unreviewed ? ` ${style.red("UNREVIEWED")}` : ""}`,
    ...(node.answer ? [answerLine(node.answer)] : []),
    ...details,
  ].join("\n");
}
