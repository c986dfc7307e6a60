import { readFile } from "node:fs/promises";
import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from "fflate";
import { DOMParser } from "linkedom";
import mammoth from "mammoth";
import { CredenceError, isCredenceError } from "../../platform/errors.js";
import type { Metadata, ReadResult } from "./document.js";
import { paragraphsOfHtml } from "./html.js";
import { isPersonsName, metadataFrom } from "./metadata.js";
import { blocksOf, type Paragraph, titleOf } from "./paragraph.js";

const MAX_XML_BYTES = 128 * 1024 * 1024;
const TEXT_PARTS = ["word/document.xml", "word/footnotes.xml", "word/endnotes.xml"];
const UNSEEN = /<w:(?:vanish|d?strike)(?![^>]*w:val="(?:0|false|off)")[ /]|<w:sz w:val="[0-3]"/;
const WHITE = /<w:color [^>]*w:val="FFFFFF"/i;
const TINT = /<w:shd [^>]*w:fill="(?!auto|FFFFFF)|<w:tblStyle|<w:highlight|<w:txbxContent/i;
const STYLE_MAP = ["p[style-name='Title'] => h1:fresh", "p[style-name='Quote'] => blockquote:fresh"];

/** The converter leaves out tracked deletions, but not hidden, white or doubly struck text, or such a style. */
function withoutUnseenRuns(xml: string, styles: string): string {
  const hidden = styles
    .split("<w:style ")
    .flatMap((style) => (UNSEEN.test(style) ? (/w:styleId="([^"]*)"/.exec(style)?.[1] ?? []) : []));
  const isHidden = (properties: string): boolean =>
    hidden.some((id) => properties.includes(`Style w:val="${id}"`));
  const blank = (part: string): string => part.replace(/(<w:t(?: [^<>]*)?>)[^<]*/g, "$1");
  const inBlock = (block: string): string => {
    const onWhite = !TINT.test(block) && !xml.slice(0, 20_000).includes("<w:background");
    const inRun = (run: string): string => {
      const properties = run.split(/<\/w:rPr>|<w:rPrChange|<\/w:r>/, 1)[0] ?? "";
      return /^<w:r[ >]/.test(run) &&
        (UNSEEN.test(properties) || isHidden(properties) || (onWhite && WHITE.test(properties)))
        ? blank(run)
        : run;
    };
    return block
      .split(/(?=<w:p[ >])/)
      .map((paragraph) =>
        isHidden(paragraph.split(/<w:rPr>|<w:r[ >]/, 1)[0] ?? "")
          ? blank(paragraph)
          : paragraph
              .split(/(?=<w:r[ >])/)
              .map(inRun)
              .join(""),
      )
      .join("");
  };
  return xml
    .split(/(?=<w:tbl>)|(?<=<\/w:tbl>)/)
    .flatMap((part) => (part.startsWith("<w:tbl>") ? [part] : part.split(/(?<=<\/w:p>)/)))
    .map(inBlock)
    .join("");
}

/** All but the pictures. */
function unpack(bytes: Uint8Array): Unzipped {
  let size = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size > MAX_XML_BYTES)
        throw new CredenceError(
          "file-too-large",
          `Its text unpacks to more than ${MAX_XML_BYTES / 2 ** 20} MB. Split it into parts.`,
        );
      return true;
    },
  });
}

function statedMetadata(core: string): Metadata {
  const xml = new DOMParser().parseFromString(core || "<none/>", "text/xml");
  const property = (name: string): string => xml.getElementsByTagName(name)[0]?.textContent ?? "";
  const {
    authors = [],
    year,
    title,
  } = metadataFrom({
    title: property("dc:title").replace(/^(?:Word Document|Untitled.*)$/, ""),
    author: property("dc:creator"),
    date: property("dcterms:created"),
  });
  // Without a person's name these are a template's or a program's, and so is the date.
  return metadataFrom(
    authors.length > 0 && authors.every(isPersonsName) ? { title, authors, year } : { title },
  );
}

/** A Word file's visible paragraphs. It has no lines, so each paragraph counts as one. */
export async function parseDocx(bytes: Uint8Array): Promise<{ paragraphs: Paragraph[]; metadata: Metadata }> {
  try {
    const parts = unpack(bytes);
    const text = (name: string): string => strFromU8(parts[name] ?? new Uint8Array());
    for (const name of TEXT_PARTS.filter((part) => parts[part]))
      parts[name] = strToU8(withoutUnseenRuns(text(name), text("word/styles.xml")));
    const { value: html } = await mammoth.convertToHtml(
      { buffer: Buffer.from(zipSync(parts, { level: 0 })) },
      { convertImage: mammoth.images.imgElement(async () => ({ src: "" })), styleMap: STYLE_MAP },
    );
    let line = 0;
    const paragraphs = paragraphsOfHtml(
      html.replace(/<(?:p|li|h\d|blockquote)\b[^<>]*>/g, (tag) => `${tag}<wbr data-line="${++line}">`),
    );
    return { paragraphs, metadata: statedMetadata(text("docProps/core.xml")) };
  } catch (cause) {
    if (isCredenceError(cause)) throw cause;
    const message =
      "It is damaged, locked with a password, or not a .docx file. Save it again from Word without a password.";
    throw new CredenceError("bad-input", message, { cause });
  }
}

export async function* readDocx(path: string): AsyncGenerator<ReadResult> {
  const { paragraphs, metadata } = await parseDocx(await readFile(path));
  yield {
    document: {
      metadata: { ...metadataFrom({ title: titleOf(paragraphs) }), ...metadata },
      blocks: blocksOf(paragraphs),
    },
  };
}
