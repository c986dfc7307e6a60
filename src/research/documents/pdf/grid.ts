import { type Grid, isFigure } from "../table.js";
import type { Box } from "./drawing.js";
import { type PdfLine, type Run, right, toLine } from "./layout.js";

interface Span {
  x: number;
  width: number;
}

/** In ems. A space is narrower. */
const CELL_GAP = 0.6;
const MAX_HEADER_ROWS = 6;

function middle({ x, width }: Span): number {
  return x + width / 2;
}

function meet(a: Span, b: Span): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width;
}

/** `borders` are the page's vertical lines. */
export function cellsInRow({ runs, size, page }: PdfLine, borders: readonly Box[]): PdfLine[] {
  const groups: Run[][] = [];
  for (const run of runs) {
    const last = groups.at(-1)?.at(-1);
    if (last && run.x - right(last) < size * CELL_GAP) groups.at(-1)?.push(run);
    else groups.push([run]);
  }
  return groups
    .flatMap((group) => cutAtBorders(toLine(group, page), borders))
    .flatMap((cell) =>
      /^[-−]?[\d.]{3,}%?(?: [-−]?[\d.]{3,}%?)+$/.test(cell.text) && cell.text.includes(".")
        ? wordsOf(cell)
        : cell,
    );
}

/** In a crowded table only a space parts the cells. */
function wordsOf(cell: PdfLine): PdfLine[] {
  const unit = cell.width / cell.text.length;
  return [...cell.text.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
    ...cell,
    text,
    x: cell.x + index * unit,
    width: text.length * unit,
  }));
}

function cutAtBorders(cell: PdfLine, borders: readonly Box[]): PdfLine[] {
  const cuts = borders.filter(
    ({ left, top, bottom }) =>
      left > cell.x + 1 && left < right(cell) - 1 && top < cell.y && bottom > cell.y - cell.size / 2,
  );
  if (cuts.length === 0) return [cell];
  const parts = new Map<number, PdfLine>();
  for (const word of wordsOf(cell)) {
    const place = cuts.filter(({ left }) => left < middle(word)).length;
    const part = parts.get(place);
    parts.set(
      place,
      part ? { ...part, text: `${part.text} ${word.text}`, width: right(word) - part.x } : word,
    );
  }
  return [...parts.values()];
}

/** The stretches that the fullest rows leave gaps between, and any that the other rows add. */
function columnsOf(rows: readonly PdfLine[][]): Span[] {
  const columns: Span[] = [];
  for (const row of rows.toSorted((a, b) => b.length - a.length).filter(({ length }) => length > 1)) {
    for (const cell of row) {
      const [only, other] = columns.filter((column) => meet(column, cell));
      if (!only) columns.push({ x: cell.x, width: cell.width });
      else if (!other && row.filter((peer) => meet(peer, only)).length === 1) {
        const end = Math.max(only.x + only.width, right(cell));
        only.x = Math.min(only.x, cell.x);
        only.width = end - only.x;
      }
    }
  }
  return columns.sort((a, b) => a.x - b.x);
}

function nearest<T extends Span>(spans: readonly T[], x: number): T | undefined {
  const distance = (span: T): number => Math.max(span.x - x, x - span.x - span.width, 0);
  return spans.toSorted((a, b) => distance(a) - distance(b))[0];
}

function placed(row: readonly PdfLine[], columns: readonly Span[]): string[] {
  const homes = row.map(
    (cell) => columns.find((column) => meet(column, cell)) ?? nearest(columns, middle(cell)),
  );
  return columns.map((column) =>
    row.flatMap((cell, at) => (homes[at] === column ? cell.text : [])).join(" "),
  );
}

/** A header over several columns: those on the rule under it, or else as many as it is centred over. */
function spread(row: readonly PdfLine[], columns: readonly Span[], rules: readonly Box[]): string[] {
  const texts = columns.map(() => "");
  for (const cell of row) {
    const others = row.filter((other) => other !== cell);
    const isFree = (span: Span): boolean => !others.some((other) => meet(other, span));
    const rule = rules
      .filter(({ top }) => top > cell.y && top < cell.y + cell.size * 1.6)
      .map(({ left, right }) => ({ x: left, width: right - left }))
      .find((span) => meet(span, cell) && isFree(span) && !meet(span, columns[0] ?? span));
    let best = columns.filter((column) => meet(column, rule ?? cell));
    const free = rule ? [] : columns.filter((column, at) => at > 0 && texts[at] === "" && isFree(column));
    for (const first of free.filter((column) => middle(column) < middle(cell))) {
      for (const last of free.filter((column) => middle(column) > middle(cell))) {
        const span = { x: first.x, width: last.x + last.width - first.x };
        const within = columns.filter((column) => meet(column, span));
        if (
          Math.abs(middle(span) - middle(cell)) < cell.size * 0.7 &&
          isFree(span) &&
          within.length > best.length
        )
          best = within;
      }
    }
    for (const column of best) texts[columns.indexOf(column)] = cell.text;
  }
  return texts;
}

/** Whether a row has measurements in it. A header may have years. */
function isData(row: readonly PdfLine[]): boolean {
  return row.slice(1).some(({ text }) => isFigure(text) && !/^\d{4}$/.test(text));
}

/** Rows of text as a table. `rules` are the horizontal lines among them. Undefined if they do not line up as one. */
export function gridOf(
  lines: readonly PdfLine[],
  rules: readonly Box[],
  borders: readonly Box[] = [],
): Grid | undefined {
  const rows = lines.slice(0, 500).map((line) => cellsInRow(line, borders));
  const left = Math.min(...lines.map(({ x }) => x));
  const isRuledAbove = (at: number): boolean =>
    rules.some(
      (rule) => rule.top > (lines[at - 1]?.y ?? 0) && rule.top < (lines[at]?.y ?? 0) && rule.left < left + 5,
    );
  const ruled = rows.findIndex(
    (_, at) => at > 0 && at <= MAX_HEADER_ROWS && isRuledAbove(at) && !rows.slice(1, at).some(isData),
  );
  const figures = rows.findIndex(isData);
  const labelled = rows.findIndex((row, at) => at > 0 && (row[0]?.x ?? 0) < left + 5);
  const isPairs = figures === 0 && rows[0]?.length === 2;
  const headers = isPairs ? 0 : ruled > 0 ? ruled : Math.max(1, Math.min(figures, labelled, MAX_HEADER_ROWS));
  const columns = columnsOf(rows.slice(headers));
  if (columns.length < 2 || columns.length > 40) return undefined;
  const top = rows.slice(0, headers).map((row, at) => {
    if (at + 1 < headers) return spread(row, columns, rules);
    const isCrowded = (cell: PdfLine): boolean =>
      columns.filter((column) => meet(column, cell)).length === wordsOf(cell).length;
    return placed(
      row.flatMap((cell) => (isCrowded(cell) ? wordsOf(cell) : cell)),
      columns,
    );
  });
  const body: string[][] = [];
  /** The rows since the last rule. A label that is set once beside them is theirs. */
  const bands: number[] = [];
  rows.slice(headers).forEach((row, index) => {
    const [cells, last] = [placed(row, columns), body.at(-1)];
    const isWrapped =
      cells.every((text) => !isFigure(text)) &&
      (cells[0] === "" || /^[\p{Ll}(]/u.test(cells[0] ?? "")) &&
      cells.includes("");
    if (last && isWrapped && !isRuledAbove(headers + index))
      body[body.length - 1] = last.map((text, at) =>
        `${text} ${cells[at]}`.replace(/(?<=\p{Ll})- (?=\p{Ll})/u, "").trim(),
      );
    else bands[body.push(cells) - 1] = (bands.at(-1) ?? 0) + Number(isRuledAbove(headers + index));
  });
  for (const band of new Set(bands)) {
    const own = body.filter((_, at) => bands[at] === band);
    const [label, other] = own.flatMap(([first]) => first || []);
    if (label && !other) for (const cells of own) cells[0] = label;
  }
  const filled = body.flat().filter(Boolean).length;
  return filled >= body.length * columns.length * 0.5 ? { rows: [...top, ...body], headers } : undefined;
}
