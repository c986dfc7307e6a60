import { raisedText, withPlainSuperscripts } from "../superscripts.js";

/** A piece of text as a PDF places it. `y` is the baseline, and grows downwards. */
export interface Run {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  font: string;
}

/** A line within one column. `size`, `font` and `y` are those of its longest run. */
export interface PdfLine extends Run {
  page: number;
  runs: Run[];
  /** It has gaps as wide as a table's. */
  tabular: boolean;
}

const ACCENTS: Readonly<Record<string, string>> = {
  "´": "\u0301",
  "¨": "\u0308",
  ˆ: "\u0302",
  "˜": "\u0303",
  "˝": "\u030b",
  ˇ: "\u030c",
  "¸": "\u0327",
};

export function right(run: Run): number {
  return run.x + run.width;
}

function longest(runs: readonly Run[]): Run {
  return runs.reduce((best, run) =>
    run.text.length * run.size ** 4 > best.text.length * best.size ** 4 ? run : best,
  );
}

function joinRuns(runs: readonly Run[], main: Run): string {
  // An exponent may come in pieces, such as its sign and its digits.
  let [text, above] = ["", ""];
  for (const [index, run] of runs.entries()) {
    const previous = runs[index - 1];
    const raised = run.size < main.size * 0.9 && run.y < main.y - main.size * 0.15;
    const space = previous && run.x - right(previous) > main.size * 0.12 ? " " : "";
    if (raised) above += run.text;
    else [text, above] = [text + raisedText(text, above) + space + run.text, ""];
  }
  text += raisedText(text, above);
  // TeX sets an accent as a character of its own, before its letter.
  const accented = text.replace(
    /([´¨ˆ˜˝ˇ¸]) ?(\p{L})/gu,
    (_all, accent: string, letter: string) => letter.replace("ı", "i") + ACCENTS[accent],
  );
  return withPlainSuperscripts(accented).normalize("NFC").replace(/\s+/g, " ").trim();
}

export function toLine(runs: Run[], page: number): PdfLine {
  const main = longest(runs);
  const x = Math.min(...runs.map((run) => run.x));
  const gaps = runs.filter(
    (run, index) => index > 0 && run.x - right(runs[index - 1] ?? run) > main.size * 1.6,
  );
  // One gap after a bullet or a number is no table.
  const tabular = gaps.length > ((runs[0]?.text.length ?? 0) <= 5 ? 1 : 0);
  return {
    ...main,
    text: joinRuns(runs, main),
    x,
    width: Math.max(...runs.map(right)) - x,
    page,
    runs,
    tabular,
  };
}

/** Runs that follow one another on a baseline, with no gap as wide as a gutter. */
export function segments(runs: readonly Run[], page: number): PdfLine[] {
  const groups: Run[][] = [];
  for (const run of runs) {
    const last = groups.at(-1)?.at(-1);
    const size = Math.max(run.size, last?.size ?? 0);
    const follows = last && Math.abs(run.y - last.y) < size * 0.6 && Math.abs(run.x - right(last)) < size;
    if (follows) groups.at(-1)?.push(run);
    else groups.push([run]);
  }
  return groups.map((group) => toLine(group, page));
}

/** The x of a gap that runs down between two columns of text. Titles and figures may cross it. */
function findGutter(lines: readonly PdfLine[]): number | undefined {
  const prose = lines.filter((line) => line.text.length >= 20);
  const start = Math.min(...prose.map((line) => line.x));
  const span = Math.max(...prose.map(right)) - start;
  let best: { x: number; crossing: number } | undefined;
  for (let step = 25; step <= 75; step++) {
    const x = start + (span * step) / 100;
    const before = prose.filter((line) => right(line) <= x).length;
    const after = prose.filter((line) => line.x >= x).length;
    const crossing = prose.length - before - after;
    if (
      Math.min(before, after) >= 2 &&
      crossing < before + after &&
      crossing < (best?.crossing ?? prose.length)
    )
      best = { x, crossing };
  }
  return best?.x;
}

/** Top to bottom, with the segments of one baseline joined. */
export function rowsOf(lines: readonly PdfLine[]): PdfLine[] {
  const groups: PdfLine[][] = [];
  for (const line of lines.toSorted((a, b) => a.y - b.y)) {
    const first = groups.at(-1)?.[0];
    if (first && line.y - first.y < Math.max(line.size, first.size) * 0.5) groups.at(-1)?.push(line);
    else groups.push([line]);
  }
  return groups.map((group) =>
    toLine(
      group.sort((a, b) => a.x - b.x).flatMap((line) => line.runs),
      group[0]?.page ?? 0,
    ),
  );
}

function inReadingOrder(lines: readonly PdfLine[], depth: number): PdfLine[] {
  const gutter = depth < 2 ? findGutter(lines) : undefined;
  if (gutter === undefined) return rowsOf(lines);
  const ordered: PdfLine[] = [];
  let band: [PdfLine[], PdfLine[]] = [[], []];
  const closeBand = (): void => {
    ordered.push(...band.flatMap((column) => inReadingOrder(column, depth + 1)));
    band = [[], []];
  };
  for (const line of lines.toSorted((a, b) => a.y - b.y)) {
    if (right(line) <= gutter) band[0].push(line);
    else if (line.x >= gutter) band[1].push(line);
    else {
      closeBand();
      ordered.push(line);
    }
  }
  closeBand();
  return ordered;
}

/** A page's lines as a person reads them, column by column, whatever order the file draws them in. */
export function layOutPage(runs: readonly Run[], page: number): PdfLine[] {
  return inReadingOrder(segments(runs, page), 0).filter((line) => line.text);
}

/** Drops page numbers, and lines that recur at the top or bottom of the pages. */
export function withoutRunningHeads(pages: readonly PdfLine[][]): PdfLine[][] {
  const shape = (line: PdfLine): string => `${Math.round(line.y / 10)} ${line.text.replace(/\d+/g, "#")}`;
  const margins = pages.map((lines) => {
    const byHeight = lines.toSorted((a, b) => a.y - b.y);
    return new Set(lines.length > 6 ? [...byHeight.slice(0, 2), ...byHeight.slice(-3)] : []);
  });
  const counts = new Map<string, number>();
  for (const line of margins.flatMap((margin) => [...margin]))
    counts.set(shape(line), (counts.get(shape(line)) ?? 0) + 1);
  const isHead = (line: PdfLine): boolean =>
    /^(?:page )?\d+(?: of \d+)?$/i.test(line.text) ||
    (counts.get(shape(line)) ?? 0) >= Math.max(2, Math.min(4, pages.length / 3));
  return pages.map((lines, index) => lines.filter((line) => !(margins[index]?.has(line) && isHead(line))));
}
