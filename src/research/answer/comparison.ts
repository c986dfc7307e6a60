import type { Kb } from "../kb/open.js";
import { cellOf, indexTerms, isTable } from "../kb/passages.js";
import { overlap, parseQuery } from "../kb/query.js";
import { type Passage, statementsOf } from "../kb/retrieve.js";
import { isFinding } from "../scoring/statements.js";
import { capitalised } from "../wording.js";
import { QUICK } from "./by-models.js";
import type { Candidate } from "./candidates.js";
import { type Draft, draftOf } from "./draft.js";
import { findAnswers, MAY_ANSWER } from "./find.js";
import { sharedThemes } from "./key-phrases.js";
import { pointsOn } from "./overview.js";
import { isMainSection, PRESENTS } from "./sentence-kinds.js";

/** One of the things that are compared. */
export interface Side {
  name: string;
  /** Set when it is a document, or an author's. */
  docs?: string[];
}

/** The passages on `text` in `docs`. With no text, all of those documents' passages. */
export type Reading = (text: string, docs?: readonly string[]) => Promise<Passage[]>;

type Row = readonly [point: string, cells: readonly (Candidate | undefined)[]];

const MAX_ROWS = 6;
const MAX_FIGURES = 3;

/** Papers are compared by the parts that nearly all of them have. */
const PARTS: Readonly<Record<string, (section: string, text: string) => boolean>> = {
  Aim: (section, text) => isMainSection(section) && PRESENTS.test(text),
  Method: (section) => /method|approach|model|architecture|design|construct/i.test(section),
  Data: (section, text) => /data|corpus|material|participants/i.test(section) && /\d/.test(text),
  Results: (section, text) =>
    /result|finding|conclusion|abstract/i.test(section) && isFinding(text) && !PRESENTS.test(text),
  Limitations: (section, text) =>
    /limitation/i.test(section) ||
    (!/introduction/i.test(section) && /\b(?:limitation|future work)/i.test(text)),
};

function byPart(points: readonly Candidate[][]): Row[] {
  const used = new Set<Candidate | undefined>();
  return Object.entries(PARTS).map(([name, belongs]) => {
    const cells = points.map((side) =>
      side.find((each) => !used.has(each) && belongs(each.passage.section ?? "", each.statement.text)),
    );
    for (const cell of cells) used.add(cell);
    return [name, cells];
  });
}

/** The columns of a document's own table in which every side has a row. */
function byColumn(sides: readonly Side[], passages: readonly Passage[]): Row[] {
  const names = sides.map(({ name }) => indexTerms(name).join(" "));
  const rows = new Map<string, [string, (Candidate | undefined)[]]>();
  for (const passage of passages.filter(isTable)) {
    for (const statement of statementsOf(passage)) {
      const cell = cellOf(statement.text);
      const label = ` ${indexTerms(cell?.row.replace(/\([^()]*\)/g, "") ?? "").join(" ")}`;
      const at = names.findIndex((name) => label.endsWith(` ${name}`));
      if (!cell?.column || at === -1) continue;
      const key = `${passage.source.doc} ${passage.section} ${cell.column}`;
      const row = rows.get(key) ?? [cell.column, sides.map(() => undefined)];
      row[1][at] ??= { passage, statement, cell, phrase: cell.value, merit: 0, confidence: 1 };
      rows.set(key, row);
    }
  }
  return [...rows.values()].filter(([, cells]) => cells.every(Boolean)).slice(0, MAX_FIGURES);
}

/** With no points named, those on which the documents speak of every side. */
async function foundRows(kb: Kb, read: Reading, sides: readonly Side[]): Promise<Row[]> {
  const points: Candidate[][] = [];
  for (const { name, docs } of sides) {
    const query = await parseQuery(kb, docs ? "" : name);
    const found = await pointsOn(kb.context, query, await read(query.text, docs));
    points.push(found.filter(({ statement }) => docs || overlap(query, statement.terms) > 0.9));
  }
  const names = sides.map(({ name }) => name).join(" ");
  const figures = byColumn(sides, await read(names));
  const parts = sides.every(({ docs }) => docs)
    ? byPart(points).filter(([, cells]) => cells.every(Boolean))
    : [];
  if (parts.length > 2) return [...parts, ...figures];
  // A sentence that speaks of several sides tells nothing apart when it stands under each.
  const texts = points.map((side) => side.map(({ statement }) => statement.text));
  const own = points.map((side, at) => {
    const alone = side.filter(
      ({ statement }) => !texts.some((others, other) => other !== at && others.includes(statement.text)),
    );
    const name = sides[at]?.name.toLowerCase() ?? "";
    const opens = ({ statement: { text } }: Candidate): number =>
      Number(
        text
          .toLowerCase()
          .replace(/^(?:an?|the) /, "")
          .startsWith(name) || PRESENTS.test(text),
      );
    return (alone.length > 0 ? alone : side).toSorted((a, b) => opens(b) - opens(a));
  });
  const shared = sharedThemes(
    own.map((side) => side.slice(1, 25)),
    new Set(indexTerms(names)),
    MAX_ROWS,
  );
  return [
    ["In brief", own.map(([first]) => first)],
    ...figures,
    ...shared.map(
      ({ name, members }): Row => [name, own.map((side) => side.find((each) => members.includes(each)))],
    ),
  ];
}

/** Claims for the cells of a table, with a column for each side and a row for each point. */
export async function comparisonOf(
  kb: Kb,
  read: Reading,
  sides: readonly Side[],
  points: readonly string[],
): Promise<Draft[]> {
  const rows: Row[] = points.length > 0 ? [] : (await foundRows(kb, read, sides)).slice(0, MAX_ROWS);
  for (const point of points) {
    const cells: (Candidate | undefined)[] = [];
    for (const { name, docs } of sides) {
      const query = await parseQuery(
        kb,
        `What is the ${point}${docs && /\bet al|\d{4}|\.\w/.test(name) ? "" : ` of ${name}`}?`,
      );
      const [best] = await findAnswers(kb.context, query, await read(query.text, docs), QUICK);
      cells.push(best && best.confidence >= MAY_ANSWER ? best : undefined);
    }
    rows.push([capitalised(point), cells]);
  }
  return rows.flatMap(([point, cells]) =>
    cells.flatMap((cell, at) => (cell ? [draftOf(cell, { point, side: sides[at]?.name })] : [])),
  );
}
