import { isWeakClaim } from "../confidence/bands.js";
import { afterAnswers } from "../research/agent/summary.js";
import { ANSWER_WORDS, NOT_SAID, rowsOf } from "../research/map/export/outline.js";
import type { Answer, MapNode, MindMap, ResearchResult } from "../research/types.js";
import { whereFrom } from "../research/wording.js";
import { mapView, screenWidth, wrap } from "./research-view.js";
import { style } from "./style.js";

const PAINT = { answered: style.green, partial: style.yellow, unanswered: style.red };
const NAME_WIDTH = 14;

function tableView(answer: Answer): string[] {
  const width = Math.floor((screenWidth() - NAME_WIDTH) / answer.sides.length) - 3;
  const widths = [NAME_WIDTH, ...answer.sides.map(() => width)];
  const row = (cells: readonly string[]): string[] => {
    const columns = cells.map((cell, at) => wrap(cell, "", "", widths[at]));
    return Array.from({ length: Math.max(...columns.map(({ length }) => length)) }, (_, line) =>
      columns
        .map((lines, at) => (lines[line] ?? "").padEnd(widths[at] ?? 0))
        .join(" │ ")
        .trimEnd(),
    );
  };
  const rule = widths.map((each) => "─".repeat(each)).join("─┼─");
  const rows = rowsOf(answer).map(([name, cells]) => [
    name,
    ...cells.map((cell) => (cell ? `${cell.text} (${cell.source} · ${cell.claim})` : NOT_SAID)),
  ]);
  return rows.length > 0
    ? [...row(["", ...answer.sides]), ...rows.flatMap((cells) => [rule, ...row(cells)])]
    : [];
}

function answerView(answer: Answer): string {
  const { question, status, text, phrase, cell, citation, claims } = answer;
  const word = PAINT[status](`${ANSWER_WORDS[status]}:`);
  const source = citation ? style.dim(` (${whereFrom(citation)} · ${claims[0]})`) : "";
  const place = cell?.column ? `, in the row "${cell.row}" and the column "${cell.column}"` : "";
  const lines = phrase
    ? [`${word} ${style.bold(phrase)}${place}`, text + source]
    : [`${word} ${text}${source}`];
  return [
    ...wrap(style.bold(question), "", ""),
    ...lines.flatMap((line) => wrap(line, "  ", "  ")),
    ...tableView(answer),
  ].join("\n");
}

/** The answers, then the part of the map that bears them out, and then the rest of the summary. */
export function resultView(result: ResearchResult, map?: MindMap): string {
  const inTables = result.answers.flatMap(({ sides, claims }) => (sides.length > 0 ? claims : []));
  const isShown = ({ id }: MapNode): boolean =>
    result.claims.some((claim) => claim.id === id && (isWeakClaim(claim.score) || !inTables.includes(id)));
  const nodes = map?.nodes.map((node) => ({ ...node, answer: null })) ?? [];
  const tree = map && nodes.some(isShown) && mapView({ ...map, nodes }, isShown);
  return [...result.answers.map(answerView), tree, afterAnswers(result)].filter(Boolean).join("\n\n");
}
