import { readFile } from "node:fs/promises";
import { strFromU8, unzipSync } from "fflate";
import { DOMParser } from "linkedom";
import mammoth from "mammoth";
import type { ReadResult } from "./document.js";
import { parseHtml } from "./html.js";
import { metadataFrom } from "./metadata.js";

const PROPERTIES = "docProps/core.xml";
const MAX_XML_BYTES = 128 * 1024 * 1024;

export async function* readDocx(path: string): AsyncGenerator<ReadResult> {
  const buffer = await readFile(path);
  let xmlBytes = 0;
  let html: string;
  let properties: Uint8Array | undefined;
  try {
    properties = unzipSync(buffer, {
      filter: ({ name, originalSize }) => {
        if (name.endsWith(".xml")) xmlBytes += originalSize;
        return name === PROPERTIES && xmlBytes <= MAX_XML_BYTES;
      },
    })[PROPERTIES];
    if (xmlBytes > MAX_XML_BYTES)
      return yield { problem: { reason: "Its text unpacks to more than 128 MB. Split it into parts." } };
    const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
    html = (
      await mammoth.convertToHtml(
        { buffer },
        { convertImage, styleMap: ["p[style-name='Title'] => h1:fresh"] },
      )
    ).value;
  } catch {
    return yield {
      problem: {
        reason:
          "It is damaged, locked with a password, or not a .docx file. Save it again from Word without a password.",
      },
    };
  }
  const core = new DOMParser().parseFromString(properties ? strFromU8(properties) : "<none/>", "text/xml");
  const property = (name: string): string | undefined =>
    core.getElementsByTagName(name)[0]?.textContent ?? undefined;
  const { metadata, blocks } = parseHtml(`<html><body>${html}</body></html>`);
  const stated = metadataFrom({
    title: property("dc:title"),
    author: property("dc:creator"),
    date: property("dcterms:created"),
  });
  yield { document: { metadata: { ...metadata, ...stated }, blocks } };
}
