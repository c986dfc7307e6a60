import { type Box, contains, type Drawing, type Glyph } from "./drawing.js";
import type { Run } from "./layout.js";

/** In points. Nobody reads smaller type. */
const MIN_SIZE = 2;
/** Of 255, in the channel that differs most. */
const MIN_CONTRAST = 20;
const BAND = 12;

function contrast(a: string, b: string): number {
  const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  return Math.max(...[1, 3, 5].map((at) => Math.abs(channel(a, at) - channel(b, at))));
}

/** The items that reach into each band of the page's height, so that a glyph is held against its neighbours only. */
function inBands<T>(items: readonly T[], range: (item: T) => [number, number]): (y: number) => T[] {
  const bands: T[][] = [];
  for (const item of items) {
    const [top, bottom] = range(item);
    for (let band = Math.max(0, Math.floor(top / BAND)); band <= Math.min(bottom / BAND, 1200); band++) {
      bands[band] ??= [];
      bands[band]?.push(item);
    }
  }
  return (y) => bands[Math.floor(y / BAND)] ?? [];
}

/**
 * The glyphs that a reader would not see, or would see as deleted. `struck` holds the areas that annotations
 * strike out. Pictures are slow to read, so `hasPicture` is asked only when the answer matters.
 */
export async function unseenGlyphs(
  { glyphs, shapes }: Drawing,
  struck: readonly Box[],
  hasPicture: () => Promise<boolean>,
): Promise<Set<Glyph>> {
  const near = inBands(
    shapes.map((shape, order) => ({ ...shape, order })),
    ({ top, bottom }) => [top - BAND, bottom + BAND],
  );
  const unseen = new Set<Glyph>();
  const [white, inkless]: [Glyph[], Glyph[]] = [[], []];
  for (const glyph of glyphs) {
    const { size, colour, after } = glyph;
    const [x, y] = [glyph.x + glyph.width / 2, glyph.y - size * 0.3];
    const across = near(y).filter(({ left, right }) => left <= x && x <= right);
    const over = across.filter(
      (shape) => shape.filled && contains(shape, x, y) && shape.bottom - shape.top > size / 2,
    );
    const ground = over.findLast(({ order }) => order < after);
    const isCrossed = across.some(
      ({ top, bottom, left, right }) =>
        bottom - top < size / 5 && right - left > size / 2 && Math.abs((top + bottom) / 2 - y) < size * 0.17,
    );
    const isCovered = over.some(({ order, covers }) => covers && order >= after);
    if (isCrossed || isCovered || struck.some((box) => contains(box, x, y))) unseen.add(glyph);
    else if (!glyph.inked) inkless.push(glyph);
    else if (colour && ground?.covers && ground.colour && ground.colour !== "#ffffff") {
      if (contrast(colour, ground.colour) < MIN_CONTRAST) unseen.add(glyph);
    } else if (
      colour &&
      (!ground || ground.colour === "#ffffff") &&
      contrast(colour, "#ffffff") < MIN_CONTRAST
    )
      white.push(glyph);
  }
  // A scan's recognised text is laid over it without ink, and a cover's title is white on its photograph.
  const mayBeRead = [inkless, white].filter((some) => some.length > glyphs.length / 2);
  const onPicture = mayBeRead.length > 0 && (await hasPicture()) ? mayBeRead : [];
  for (const glyph of [inkless, white].filter((some) => !onPicture.includes(some)).flat()) unseen.add(glyph);
  return unseen;
}

/** The runs with their unseen glyphs taken out. What is left of a run keeps its width, so that no gap looks like a table's. */
export function visibleRuns(
  runs: readonly Run[],
  glyphs: readonly Glyph[],
  unseen: ReadonlySet<Glyph>,
): Run[] {
  const legible = runs.filter((run) => run.size >= MIN_SIZE);
  if (unseen.size === 0) return legible;
  const near = inBands([...glyphs.keys()], (at) => [(glyphs[at]?.y ?? 0) - 1, (glyphs[at]?.y ?? 0) + 1]);
  const taken = new Set<number>();
  return legible.map((run) => {
    const isOn = (glyph?: Glyph): glyph is Glyph =>
      glyph !== undefined && Math.abs(glyph.y - run.y) < run.size / 4;
    const first = near(run.y).find(
      (at) => !taken.has(at) && isOn(glyphs[at]) && Math.abs((glyphs[at]?.x ?? 0) - run.x) < 0.5,
    );
    if (first === undefined) return run;
    let [text, end, changed] = ["", run.x, false];
    for (let at = first, glyph = glyphs[at]; isOn(glyph); glyph = glyphs[++at]) {
      if (glyph.x < end - run.size || glyph.x + glyph.width / 2 > run.x + run.width) break;
      taken.add(at);
      changed ||= unseen.has(glyph);
      text += (glyph.x - end > run.size * 0.12 ? " " : "") + (unseen.has(glyph) ? "" : glyph.text);
      end = glyph.x + glyph.width;
    }
    return changed ? { ...run, text: text.normalize("NFKC").replace(/\s+/g, " ").trim() } : run;
  });
}
