/** A table with its merged cells repeated in each place that they cover. */
export interface Grid {
  rows: string[][];
  /** How many rows at the top are headers. Undefined where the document does not say. */
  headers?: number;
}

export interface Cell {
  row: string;
  /** Empty in a table of names and values. */
  column: string;
  value: string;
}

export const TABLE_CAPTION =
  /^(?:Table|TABLE|Tab\.|Tabelle|Tableau|Tabla) ?(?:[A-Z]?\.?\d+(?:\.\d+)*|[IVX]+\b)/;
const MAX_LABELS = 4;
const MAX_LABEL_CHARS = 120;

export function isFigure(text: string): boolean {
  return /^[^\p{L}\d]{0,4}\d/u.test(text) && (text.match(/\p{L}/gu)?.length ?? 0) <= 3;
}

/** The columns that name a row: the first, and any words between it and the figures. */
function labelColumns(body: readonly string[][]): number {
  const share = (column: number): number => {
    const filled = body.flatMap((row) => row[column] || []);
    return filled.filter(isFigure).length / (filled.length || 1);
  };
  const figures = body[0]?.findIndex((_, column) => column > 0 && share(column) > 0.5) ?? -1;
  return figures > 0 && figures <= MAX_LABELS ? figures : 1;
}

function joined(parts: readonly (string | undefined)[]): string {
  return [...new Set(parts.filter(Boolean))]
    .join(" ")
    .replace(/:(?= |$)| ?\(?[→↓↑]\)?/g, "")
    .slice(0, MAX_LABEL_CHARS);
}

/** Each cell as a statement of its own, `ROW, COLUMN: VALUE`, with the index of the row that it is in. */
export function cellsOf({ rows, headers }: Grid): { text: string; row: number }[] {
  const isPairs = rows[0]?.length === 2 && isFigure(rows[0][1] ?? "") && !/^\d{4}$/.test(rows[0][1] ?? "");
  const top = Math.min(headers ?? (isPairs ? 0 : 1), rows.length - 1);
  const labels = labelColumns(rows.slice(top));
  const columnName = (column: number): string => joined(rows.slice(0, top).map((row) => row[column]));
  let group: string | undefined;
  return rows.slice(top).flatMap((cells, index) => {
    const distinct = new Set(cells.filter(Boolean));
    if (distinct.size === 1 && cells[0] && !isFigure(cells[0])) {
      group = cells[0];
      return [];
    }
    const named = Math.max(labels, cells.findIndex(Boolean) + 1);
    // "2019" or "8" says little until its column's name stands before it.
    const unit = isFigure(cells[0] ?? "") ? columnName(0) : undefined;
    const label = (count: number): string =>
      joined([group, unit, ...cells.slice(0, count)]).replaceAll(", ", " ");
    return cells.flatMap((value, column) => {
      if (column === 0 || column < cells.findIndex(Boolean) + 1 || !/[\p{L}\p{N}✓✗✔✘]/u.test(value))
        return [];
      const names = [label(Math.min(column, named)), columnName(column)].filter(Boolean);
      return [{ text: `${names.join(", ")}: ${value}`, row: top + index }];
    });
  });
}

/** The parts of a statement in a table's passage. The store keeps a cell as text, so that it is searched and quoted like any other. */
export function cellOf(text: string): Cell | undefined {
  const [, row, column = "", value] = /^(.{1,120}?)(?:, (.{1,120}?))?: (.+)$/.exec(text) ?? [];
  return row && value ? { row, column, value } : undefined;
}
