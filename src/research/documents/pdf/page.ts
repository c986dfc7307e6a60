import { type Box, boxAround, drawingOf, type Matrix, multiply, type Page, type Shape } from "./drawing.js";
import type { Run } from "./layout.js";
import { isGarbled } from "./legibility.js";
import { unseenGlyphs, visibleRuns } from "./visible.js";

export interface PageContent {
  /** The upright text that a reader sees. */
  runs: Run[];
  shapes: Shape[];
  /** What is set sideways, such as a preprint's stamp. */
  sideways: string;
  /** Why its words cannot be had from the file. */
  fault?: "scanned" | "garbled";
}

const MAX_RUNS = 20_000;
/** A scan may still carry a stamp or a page number as text. */
const SPARSE_CHARS = 40;

async function struckAreas(page: Page, view: Matrix): Promise<Box[]> {
  const marks: { subtype: string; rect: number[]; quadPoints?: Float32Array | null }[] =
    await page.getAnnotations();
  return marks
    .filter(({ subtype }) => subtype === "StrikeOut" || subtype === "Redact")
    .flatMap(({ quadPoints: quads, rect }) =>
      quads
        ? Array.from({ length: quads.length / 8 }, (_, at) =>
            boxAround(view, quads.slice(8 * at, 8 * at + 8)),
          )
        : [boxAround(view, rect)],
    );
}

export async function readPage(
  page: Page,
  isShown: (layer: unknown) => boolean,
  hasPicture: () => Promise<boolean>,
): Promise<PageContent> {
  const view = page.getViewport({ scale: 1 }).transform as unknown as Matrix;
  const runs: Run[] = [];
  let sideways = "";
  for (const item of (await page.getTextContent()).items.slice(0, MAX_RUNS)) {
    if (!("str" in item) || !item.str.trim()) continue;
    const [along, rise, , height, x, y] = multiply(view, item.transform as unknown as Matrix);
    const size = Math.round(Math.abs(height) * 10) / 10;
    if (Math.abs(rise) > Math.abs(along) * 0.1) sideways += ` ${item.str}`;
    else runs.push({ text: item.str, x, y, width: item.width, size, font: item.fontName });
  }
  const text = runs.map((run) => run.text).join(" ") + sideways;
  if (isGarbled(text)) return { runs: [], shapes: [], sideways: "", fault: "garbled" };
  const drawing = await drawingOf(page, isShown);
  const unseen = await unseenGlyphs(drawing, await struckAreas(page, view), hasPicture);
  const isDrawn = text === "" && drawing.glyphs.length + drawing.shapes.length > SPARSE_CHARS;
  const isScan = text.length < SPARSE_CHARS && (isDrawn || (await hasPicture()));
  return {
    runs: visibleRuns(runs, drawing.glyphs, unseen),
    shapes: drawing.shapes,
    sideways,
    fault: isScan ? "scanned" : undefined,
  };
}
