import { getResolvedPDFJS } from "unpdf";
import type { Page } from "./drawing.js";

interface Picture {
  width: number;
  height: number;
  /** 1 is a bit for each pixel, 2 is RGB and 3 is RGBA. */
  kind: number;
  data?: Uint8Array;
}

export async function hasPicture(page: Page): Promise<boolean> {
  const { OPS } = await getResolvedPDFJS();
  const images = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  return (await page.getOperatorList()).fnArray.some((operator) => images.includes(operator));
}

/** The largest picture on a page, as a PNM file. */
export async function scanOf(page: Page): Promise<Uint8Array | undefined> {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList();
  const placed: [id: string, width: number, height: number][] = argsArray.filter(
    (_, at) => fnArray[at] === OPS.paintImageXObject,
  );
  const [id] = placed.sort((a, b) => b[1] * b[2] - a[1] * a[2])[0] ?? [];
  if (!id) return undefined;
  const picture = await new Promise<Picture | null>((done) =>
    (id.startsWith("g_") ? page.commonObjs : page.objs).get(id, done),
  );
  if (!picture?.data) return undefined;
  const { width, height, kind, data } = picture;
  const pixels =
    kind === 1 ? data.map((byte) => ~byte) : kind === 3 ? data.filter((_, at) => at % 4 !== 3) : data;
  return Buffer.concat([
    Buffer.from(kind === 1 ? `P4 ${width} ${height}\n` : `P6 ${width} ${height} 255\n`),
    Buffer.from(pixels),
  ]);
}
