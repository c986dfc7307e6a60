import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import type { ReadResult } from "../../src/research/documents/document.js";
import { readDocuments } from "../../src/research/documents/readers.js";
import { tempFolder, writeFiles } from "./project.js";

/** Text at a place on an A4 page, measured from its top left corner. */
export type Placed = [text: string, x: number, y: number, size?: number];

interface PdfExtras {
  /** Entries for the dictionary of each page, and for the file's properties. */
  page?: string;
  info?: string;
  /** A grey picture that `/Scan Do` draws. */
  scan?: { width: number; height: number; pixels: Buffer };
}

/** A real PDF. A page is its pieces of text and raw operators, in drawing order, or `"scan"` for an image alone. */
export function makePdf(pages: ((Placed | string)[] | "scan")[], extras: PdfExtras = {}) {
  const { width, height, pixels } = extras.scan ?? { width: 1, height: 1, pixels: Buffer.from("0") };
  const draw = ([text, x, y, size = 10]: Placed) =>
    `BT /F ${size} Tf ${x} ${842 - y} Td (${text.replace(/[()\\]/g, "\\$&")}) Tj ET`;
  const scan = "q 500 0 0 700 40 40 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, n) => `${4 + 2 * n} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ...pages.flatMap((page, n) => {
      const content =
        page === "scan"
          ? scan
          : page.map((piece) => (typeof piece === "string" ? piece : draw(piece))).join("\n");
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> /XObject << /Scan ${4 + 2 * pages.length} 0 R >> >> ${extras.page ?? ""} /Contents ${5 + 2 * n} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ];
    }),
    `<< /Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceGray /BitsPerComponent 8 /Length ${pixels.length} >>\nstream\n${pixels.toString("latin1")}\nendstream`,
    `<< ${extras.info ?? ""} >>`,
  ];
  let file = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, n) => {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${n + 1} 0 obj\n${object}\nendobj\n`;
  });
  return Buffer.from(
    `${file}${index}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R /Info ${objects.length} 0 R >>\nstartxref\n${file.length}\n%%EOF\n`,
    "latin1",
  );
}

/** A real DOCX with these paragraphs, each as text or as XML. */
export function makeDocx(title: string, paragraphs: string[]) {
  const body = paragraphs
    .map((text) => (text.startsWith("<") ? text : `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`))
    .join("");
  return zipSync({
    "word/document.xml": strToU8(
      `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
    ),
    "docProps/core.xml": strToU8(
      `<cp:coreProperties xmlns:cp="c" xmlns:dc="d"><dc:title>${title}</dc:title></cp:coreProperties>`,
    ),
  });
}

/** A file's documents and problems, with the first document's own fields beside them. */
export async function readAll(path: string) {
  const results: ReadResult[] = [];
  for await (const result of readDocuments(path)) results.push(result);
  const documents = results.flatMap((result) => ("document" in result ? result.document : []));
  return {
    documents,
    ...documents[0],
    problems: results.flatMap((result) => ("problem" in result ? result.problem : [])),
  };
}

export function readFile(name: string, content: string | Uint8Array) {
  const folder = tempFolder();
  writeFiles(folder, { [name]: content });
  return readAll(join(folder, name));
}
