import { cellOf, indexTerms, isTable } from "../kb/passages.js";
import { mentions, overlap, type Query } from "../kb/query.js";
import { type Passage, statementsOf } from "../kb/retrieve.js";
import { ramp } from "../scoring/evidence.js";
import { type Asked, holdsWanted } from "./asked.js";
import { byMerit, type Candidate } from "./candidates.js";

/** Words that ask for a cell's value, and that no table is headed with. */
const VALUE = new Set(
  indexTerms("score achieve obtain reach value result get perform performance table report task many much"),
);

/**
 * The cells that a question points at by their row and their column, best first. This goes by words at
 * every level: labels are names, and the models were trained on sentences.
 */
export function matchCells(asked: Asked, query: Query, passages: readonly Passage[]): Candidate[] {
  const concepts = query.concepts.filter(({ term }) => !VALUE.has(term));
  const wanted = { ...query, concepts, weight: concepts.reduce((sum, { weight }) => sum + weight, 0) };
  const known = new Set(query.concepts.flatMap(({ term, variants }) => [term, ...variants.flat()]));
  const share = (label: readonly string[]): number =>
    label.filter((term) => known.has(term)).length / (label.length || 1);
  const cells = passages.filter(isTable).flatMap((passage) =>
    statementsOf(passage).flatMap((statement) => {
      const cell = cellOf(statement.text);
      if (!cell || asked.wanted === "statement" || !holdsWanted(asked, cell.value)) return [];
      const row = indexTerms(cell.row.replace(/\([^()]*\d{4}\w?\)/g, ""));
      const column = indexTerms(cell.column).filter((term) => !row.includes(term));
      if (share(row) === 0 || (column.length > 0 && share(column) === 0)) return [];
      const labels = new Set([...row, ...column]);
      const around = new Set(indexTerms(`${passage.source.title} ${passage.section}`));
      const names = indexTerms(asked.names.join(" "));
      // A name that heads another row or column is asked of that one.
      const elsewhere = concepts.some(
        (c) => names.includes(c.term) && !mentions(labels, c) && !mentions(around, c),
      );
      const covered = overlap(wanted, labels, around, 0.7);
      const exact = (share(row) + (column.length > 0 ? share(column) : 1)) / 2;
      const confidence = ramp(covered, 0.4, 0.9) * (0.55 + 0.43 * exact) * (elsewhere ? 0.4 : 1);
      return [
        { passage, statement, cell, confidence, merit: confidence + 0.1 * covered, phrase: cell.value },
      ];
    }),
  );
  return cells.sort(byMerit);
}
