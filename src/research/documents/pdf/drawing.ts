import { type getDocumentProxy, getResolvedPDFJS } from "unpdf";

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type Page = Awaited<ReturnType<Pdf["getPage"]>>;
export type Matrix = readonly [number, number, number, number, number, number];

/** In points from the page's top left corner. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Glyph {
  text: string;
  x: number;
  /** Its baseline. */
  y: number;
  width: number;
  size: number;
  /** As `#rrggbb`. Undefined for a pattern or an outline. */
  colour?: string;
  /** False if it is transparent, clipped away or on a layer that is switched off. */
  inked: boolean;
  /** How many shapes were drawn before it. */
  after: number;
}

export interface Shape extends Box {
  filled: boolean;
  colour?: string;
  /** A solid rectangle, which hides what was drawn under it. */
  covers: boolean;
}

/** What a page puts on paper, apart from its pictures. */
export interface Drawing {
  glyphs: Glyph[];
  shapes: Shape[];
}

interface State {
  matrix: Matrix;
  clip: Box;
  colour?: string;
  alpha: number;
  blends: boolean;
  mode: number;
  fontSize: number;
  /** From a glyph's width to ems. */
  unit: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
}

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
/** How many numbers follow each of pdf.js's path commands: move, line, curve, quadratic curve and close. */
const OPERANDS = [2, 2, 6, 4, 0];
const MAX_OPERATORS = 200_000;

// pdf.js packs each font with this method, which Node 20 lacks. Without it, a page's operators end at its first font.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length: number = this.byteLength): ArrayBuffer {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this).subarray(0, length));
      return copy.buffer;
    },
  });
}

export function multiply([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

/** The box around points that are given as x, y, x, y and so on. */
export function boxAround([a, b, c, d, e, f]: Matrix, points: ArrayLike<number>): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let at = 0; at < points.length; at += 2) {
    const [u, v] = [points[at] as number, points[at + 1] as number];
    const [x, y] = [a * u + c * v + e, b * u + d * v + f];
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return box;
}

export function contains({ left, top, right, bottom }: Box, x: number, y: number): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

function intersection(a: Box, b: Box): Box {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

function subpathsOf(data: ArrayLike<number>): number[][] {
  const paths: number[][] = [];
  for (let at = 0; at < data.length; ) {
    const command = data[at++] as number;
    if (command === 0) paths.push([]);
    for (let left = OPERANDS[command] ?? 0; left > 0; left--) paths.at(-1)?.push(data[at++] as number);
  }
  return paths.filter((points) => points.length >= 4);
}

function isRectangle(points: readonly number[]): boolean {
  const distinct = (axis: number): number =>
    new Set(points.filter((_, at) => at % 2 === axis).map(Math.round)).size;
  return points.length >= 8 && points.length <= 10 && distinct(0) <= 2 && distinct(1) <= 2;
}

/** Follows a page's drawing operators. pdf.js gives a page's text without its colour, and without what lies over it. */
export async function drawingOf(page: Page, isShown: (layer: unknown) => boolean): Promise<Drawing> {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: 0 });
  const { transform, width, height } = page.getViewport({ scale: 1 });
  const { glyphs, shapes }: Drawing = { glyphs: [], shapes: [] };
  let state: State = {
    ...{ matrix: transform as unknown as Matrix, clip: { left: 0, top: 0, right: width, bottom: height } },
    ...{ colour: "#000000", alpha: 1, blends: false, mode: 0, fontSize: 0, unit: 0.001 },
    ...{ charSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0 },
  };
  const saved: State[] = [];
  const layers: boolean[] = [];
  let [line, advance, clips] = [IDENTITY, 0, false];
  const set = (change: Partial<State>): void => {
    state = { ...state, ...change };
  };
  const startLine = (matrix: Matrix): void => {
    [line, advance] = [matrix, 0];
  };
  const move = (x: number, y: number): void => startLine(multiply(line, [1, 0, 0, 1, x, y]));
  const restore = (): void => set(saved.pop() ?? {});
  const setFont = (id: string, fontSize: number): void =>
    set({ fontSize, unit: (page.commonObjs.has(id) && page.commonObjs.get(id).fontMatrix?.[0]) || 0.001 });

  function show(items: (number | { unicode: string; width: number; isSpace: boolean })[]): void {
    const [a, b, c, d, e, f] = multiply(state.matrix, line);
    const { fontSize, stretch, rise, mode, clip } = state;
    const size = Math.hypot(c, d) * Math.abs(fontSize);
    const paints = mode % 4 !== 3 && state.alpha > 0.05 && !layers.includes(false);
    for (const item of items) {
      const own = (typeof item === "number" ? -item / 1000 : item.width * state.unit) * fontSize * stretch;
      const [x, y] = [a * advance + c * rise + e, b * advance + d * rise + f];
      advance += own;
      if (typeof item === "number") continue;
      advance += (state.charSpacing + (item.isSpace ? state.wordSpacing : 0)) * stretch;
      const inked = paints && contains(clip, x + (own * a) / 2, y - size / 4);
      const colour = mode % 4 === 0 ? state.colour : undefined;
      glyphs.push({ text: item.unicode, x, y, width: own * a, size, colour, inked, after: shapes.length });
    }
  }

  function path(paint: number, [data]: [ArrayLike<number> | null]): void {
    const paths = subpathsOf(data ?? []);
    const filled = ![OPS.stroke, OPS.closeStroke].includes(paint);
    for (const points of paint === OPS.endPath || layers.includes(false) ? [] : paths) {
      const covers =
        filled && paths.length === 1 && state.alpha === 1 && !state.blends && isRectangle(points);
      shapes.push({
        ...intersection(boxAround(state.matrix, points), state.clip),
        filled,
        covers,
        colour: state.colour,
      });
    }
    if (clips && paths.length > 0)
      set({ clip: intersection(state.clip, boxAround(state.matrix, paths.flat())) });
    clips = false;
  }

  const steps: Record<number, (...args: never[]) => unknown> = {
    [OPS.save]: () => saved.push(state),
    [OPS.restore]: restore,
    [OPS.transform]: (...matrix: Matrix) => set({ matrix: multiply(state.matrix, matrix) }),
    [OPS.paintFormXObjectBegin](matrix: Matrix | null, box: [number, number, number, number] | null) {
      saved.push(state);
      set({ matrix: multiply(state.matrix, matrix ?? IDENTITY) });
      const [x, y, u, v] = box ?? [-1e6, -1e6, 1e6, 1e6];
      set({ clip: intersection(state.clip, boxAround(state.matrix, [x, y, u, y, u, v, x, v])) });
    },
    [OPS.paintFormXObjectEnd]: restore,
    // A group may be see-through as a whole, whatever is set within it.
    [OPS.beginGroup]: () => saved.push(state) && set({ blends: true }),
    [OPS.endGroup]: restore,
    [OPS.setGState](entries: [string, unknown][]) {
      for (const [name, value] of entries) {
        if (name === "ca") set({ alpha: value as number });
        if ((name === "BM" && value !== "source-over") || (name === "SMask" && value)) set({ blends: true });
      }
    },
    [OPS.setFillRGBColor]: (colour: string) => set({ colour }),
    [OPS.setFillColorN]: () => set({ colour: undefined }),
    [OPS.shadingFill]: () => shapes.push({ ...state.clip, filled: true, covers: false }),
    [OPS.beginMarkedContent]: () => layers.push(true),
    [OPS.beginMarkedContentProps]: (tag: string, layer: unknown) =>
      layers.push(tag !== "OC" || isShown(layer)),
    [OPS.endMarkedContent]: () => layers.pop(),
    [OPS.constructPath]: path,
    [OPS.beginText]: () => startLine(IDENTITY),
    [OPS.setTextMatrix]: startLine,
    [OPS.moveText]: move,
    [OPS.setLeadingMoveText](x: number, y: number) {
      set({ leading: -y });
      move(x, y);
    },
    [OPS.nextLine]: () => move(0, -state.leading),
    [OPS.setLeading]: (leading: number) => set({ leading }),
    [OPS.setFont]: setFont,
    [OPS.setCharSpacing]: (charSpacing: number) => set({ charSpacing }),
    [OPS.setWordSpacing]: (wordSpacing: number) => set({ wordSpacing }),
    [OPS.setHScale]: (percent: number) => set({ stretch: percent / 100 }),
    [OPS.setTextRise]: (rise: number) => set({ rise }),
    [OPS.setTextRenderingMode]: (mode: number) => set({ mode }),
    [OPS.showText]: show,
  };
  fnArray.slice(0, MAX_OPERATORS).forEach((operator, at) => {
    clips ||= operator === OPS.clip || operator === OPS.eoClip;
    steps[operator]?.(...((argsArray[at] ?? []) as never[]));
  });
  return { glyphs, shapes };
}
