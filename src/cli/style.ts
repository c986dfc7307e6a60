import { stripVTControlCharacters } from "node:util";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

// Colours travel as private-use marks until the text is printed. That lets `render` remove every
// real escape sequence, so nothing that an agent or a document wrote can steer the terminal.
const MARK = 0xf8d0;
const MARKS = /[\uf8d0-\uf8f4]/g;

function paint(code: number): (text: string) => string {
  return (text) => `${String.fromCharCode(MARK + code)}${text}${String.fromCharCode(MARK)}`;
}

/** The same meaning everywhere: green goes ahead, yellow needs a person, red failed. They do not nest. */
export const style = Object.fromEntries(
  Object.entries(CODES).map(([name, code]) => [name, paint(code)]),
) as Record<keyof typeof CODES, (text: string) => string>;

export function wantsColour(stream: { isTTY?: boolean }, env: NodeJS.ProcessEnv = process.env): boolean {
  if (env.NO_COLOR) return false;
  if (env.FORCE_COLOR !== undefined) return env.FORCE_COLOR !== "0";
  return stream.isTTY === true && env.TERM !== "dumb";
}

/** Makes text safe to print, and turns `style` marks into colours or nothing. */
export function render(text: string, colour: boolean): string {
  const known: readonly number[] = [0, ...Object.values(CODES)];
  return stripVTControlCharacters(text)
    .replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "")
    .replace(MARKS, (mark) => {
      const code = mark.charCodeAt(0) - MARK;
      return colour && known.includes(code) ? `\u001b[${code}m` : "";
    });
}

/** Aligns rows in columns. Cells may be styled. */
export function table(rows: readonly (readonly string[])[], indent = ""): string {
  const width = (cell: string): number => render(cell, false).length;
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, width(cell));
    });
  }
  const pad = (cell: string, column: number): string =>
    cell + " ".repeat((widths[column] ?? 0) - width(cell));
  return rows.map((row) => `${indent}${row.map(pad).join("  ")}`.trimEnd()).join("\n");
}
