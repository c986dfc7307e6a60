import type { Block } from "../document.js";
import { cellsOf, type Grid, isFigure, TABLE_CAPTION } from "../table.js";
import { type Box, contains, type Shape } from "./drawing.js";
import { cellsInRow, gridOf } from "./grid.js";
import { layOutPage, type PdfLine, type Run, right, rowsOf, segments } from "./layout.js";

interface Found extends Box {
  grid: Grid;
}

const MIN_RULE = 15;
const MAX_RULES = 400;
/** In points, between a table and its caption. */
const CAPTION_GAP = 40;

/** The horizontal lines from the top down. A word processor draws one cell by cell, so touching pieces are joined. */
function rulesOf(shapes: readonly Shape[]): Box[] {
  const rules: Box[] = [];
  const thin = shapes.filter(
    ({ top, bottom, left, right }) => bottom >= top && bottom - top < 2 && right - left > 3,
  );
  for (const { left, top, right, bottom } of thin.sort(
    (a, b) => Math.round(a.top) - Math.round(b.top) || a.left - b.left,
  )) {
    const last = rules.at(-1);
    if (last && Math.abs(last.top - top) < 1 && left < last.right + 2)
      last.right = Math.max(last.right, right);
    else rules.push({ left, top, right, bottom });
  }
  const long = rules.filter(({ left, right }) => right - left > MIN_RULE);
  return long.length <= MAX_RULES ? long : [];
}

function isCaption(text: string): boolean {
  return TABLE_CAPTION.test(text) && !/^[,)]|^ \p{Ll}/u.test(text.replace(TABLE_CAPTION, ""));
}

function isWithin(box: Box, { x, y, width }: Run): boolean {
  return contains(box, x + width / 2, y - 1);
}

/** The areas between rules of one width that hold rows of cells, and no caption or paragraph. */
function ruledAreas(pieces: readonly PdfLine[], rules: readonly Box[], borders: readonly Box[]): Box[] {
  const areas: Box[] = [];
  for (const [index, rule] of rules.entries()) {
    const next = rules
      .slice(index + 1)
      .find(({ left, right }) => Math.abs(left - rule.left) + Math.abs(right - rule.right) < 8);
    if (!next) continue;
    const band = { ...rule, bottom: next.top };
    const rows = rowsOf(pieces.filter((piece) => isWithin(band, piece)));
    const whole = rows.filter((row) => cellsInRow(row, borders).length === 1);
    const spills = rows.some((row) => row.x < rule.left - 8 || right(row) > rule.right + 8);
    const isText = whole.filter((row) => row.width > (rule.right - rule.left) * 0.85).length > 1;
    const isEmpty = next.top - rule.top > 20 + rows.length * 35;
    if (
      spills ||
      isText ||
      isEmpty ||
      rows.some(({ text }) => isCaption(text) || /^(?:Fig(?:ure|\.)|Algorithm|Listing) ?\d/.test(text))
    )
      continue;
    const open = areas.find(({ bottom, left }) => bottom === rule.top && Math.abs(left - rule.left) < 8);
    if (open) open.bottom = next.top;
    else if (!areas.some((area) => contains(area, rule.left + 1, rule.top))) areas.push(band);
  }
  return areas;
}

/** Lines that follow one another with wide gaps in them. */
function alignedRows(lines: readonly PdfLine[]): PdfLine[][] {
  const groups: PdfLine[][] = [[]];
  for (const line of lines) {
    const step = line.y - (groups.at(-1)?.at(-1)?.y ?? line.y);
    if (!line.tabular || step < 0 || step > line.size * 2.8) groups.push([]);
    if (line.tabular && !/(?:\. ?){5}/.test(line.text) && !isCaption(line.text)) groups.at(-1)?.push(line);
  }
  return groups.filter((group) => group.length >= 2);
}

/** The caption that is nearest above or below a table. */
function captionFor(table: Box, lines: readonly PdfLine[]): { text: string; gap: number } | undefined {
  const captions = lines.flatMap((first, at) => {
    if (!isCaption(first.text) || first.x > table.right) return [];
    const own = [first];
    for (const line of lines.slice(at + 1, at + 12)) {
      const step = line.y - (own.at(-1)?.y ?? 0);
      if (step <= 0 || step > first.size * 1.45 || line.tabular) break;
      own.push(line);
    }
    const gap = first.y > table.top ? first.y - first.size - table.bottom : table.top - (own.at(-1)?.y ?? 0);
    const reaches = own.some((line) => right(line) > table.left) || table.left - first.x < 150;
    const text = own
      .map((line) => line.text)
      .join(" ")
      .replace(/(?<=\p{Ll})- (?=\p{Ll})/gu, "");
    return reaches && gap < CAPTION_GAP ? [{ text, gap }] : [];
  });
  return captions.sort((a, b) => a.gap - b.gap)[0];
}

/** A page's lines in reading order without its tables, and the cells of those. */
export function separateTables(
  runs: readonly Run[],
  shapes: readonly Shape[],
  page: number,
): { lines: PdfLine[]; cells: Block[] } {
  const rules = rulesOf(shapes);
  const borders = shapes.filter(
    ({ left, right, top, bottom }) => right >= left && right - left < 2 && bottom - top > 6,
  );
  const pieces = segments(runs, page);
  const ruled = ruledAreas(pieces, rules, borders).flatMap((area): Found[] => {
    const rows = rowsOf(pieces.filter((piece) => isWithin(area, piece)));
    const own = rules.filter((rule) => contains(area, (rule.left + rule.right) / 2, rule.top));
    const grid = rows.length >= 2 ? gridOf(rows, own, borders) : undefined;
    return grid ? [{ ...area, grid }] : [];
  });
  const lines = layOutPage(
    runs.filter((run) => !ruled.some((area) => isWithin(area, run))),
    page,
  );
  const aligned = alignedRows(lines).flatMap((rows): Found[] => {
    const [left, end] = [Math.min(...rows.map(({ x }) => x)), Math.max(...rows.map(right))];
    const area = {
      left,
      right: end,
      top: (rows[0]?.y ?? 0) - (rows[0]?.size ?? 0),
      bottom: rows.at(-1)?.y ?? 0,
    };
    const grid = gridOf(rows, []);
    // Formulas, bylines and the labels of figures line up too. Without a caption, only full rows of named figures count.
    const [header = [], ...body] = grid?.rows ?? [];
    const isPlain =
      body.length >= 2 &&
      header.slice(1).every((text) => /\p{L}{2}|^\d{4}$/u.test(text)) &&
      body.every((row) => row.every(Boolean) && row.some(isFigure) && /\p{L}{2}|^\d{4}$/u.test(row[0] ?? ""));
    return grid && (isPlain || captionFor(area, lines)) ? [{ ...area, grid }] : [];
  });
  const cells = [...ruled, ...aligned].flatMap((table) => {
    const caption = captionFor(table, lines)?.text;
    // The frame of a chart has numbers along it, and no words.
    if (!caption && !table.grid.rows.flat().some((text) => /\p{L}{3}/u.test(text))) return [];
    return cellsOf(table.grid).map(({ text }) => ({ text, page, table: { caption } }));
  });
  return { lines, cells };
}
