import { readFile } from "node:fs/promises";
import { getDocumentProxy } from "unpdf";
import type { Block, ReadOptions, ReadResult } from "../document.js";
import type { Page, Pdf } from "./drawing.js";
import { frontPageMetadata } from "./front-page.js";
import { type PdfLine, withoutRunningHeads } from "./layout.js";
import { canRecognise, recognisePage } from "./ocr.js";
import { type PageContent, readPage } from "./page.js";
import { bodyOf, paragraphsOf } from "./paragraphs.js";
import { hasPicture, scanOf } from "./pictures.js";
import { ignoreStrayRejections } from "./strays.js";
import { separateTables } from "./tables.js";

type Fault = NonNullable<PageContent["fault"]>;

const MAX_PAGES = 5000;
const CAUSES: Readonly<Record<Fault, string>> = {
  scanned: "probably scanned",
  garbled: "the text layer is garbled",
};

function unreadable(fault: Fault, pages: number[], total: number, tried: boolean): ReadResult {
  const which =
    pages.length > 12
      ? `${pages.length} of its ${total} pages`
      : `${pages.length > 1 ? "pages" : "page"} ${pages.join(", ")}`;
  const mend = tried
    ? "OCR found none either. If there is some, run `ocrmypdf --force-ocr` in its language, and add it again."
    : "Install `tesseract` and `pdftoppm` for OCR, and add it again.";
  return { problem: { pages, reason: `No text could be read on ${which}: ${CAUSES[fault]}. ${mend}` } };
}

async function* readPages(
  path: string,
  pdf: Pdf,
  withPictures: (page: number) => Promise<Page>,
  { signal, onProgress }: ReadOptions,
): AsyncGenerator<ReadResult> {
  const layers = await pdf.getOptionalContentConfig();
  const pages: PdfLine[][] = [];
  const others: Block[] = [];
  const faults = new Map<number, Fault>();
  let front: PageContent | undefined;
  for (let number = 1; number <= pdf.numPages; number++) {
    signal?.throwIfAborted();
    try {
      const page = await pdf.getPage(number);
      const content = await readPage(
        page,
        (layer) => layers.isVisible(layer as object),
        async () => hasPicture(await withPictures(number)),
      );
      const { lines, cells } = separateTables(content.runs, content.shapes, number);
      front ??= content;
      if (content.fault) faults.set(number, content.fault);
      pages.push(lines);
      for (const cell of cells) others.push(cell);
      page.cleanup();
    } catch {
      faults.set(number, "garbled");
    }
  }
  const tries = faults.size > 0 && canRecognise();
  for (const [number, fault] of tries ? faults : []) {
    onProgress?.(`OCR of page ${number} of ${pdf.numPages}`);
    const scan = async (): Promise<Uint8Array | undefined> =>
      fault === "scanned" ? scanOf(await withPictures(number)) : undefined;
    const found = await recognisePage(path, number, scan, signal);
    others.push(...found);
    if (found.length > 0) faults.delete(number);
  }
  const lines = withoutRunningHeads(pages).flat();
  const blocks = [...paragraphsOf(lines), ...others].sort((a, b) => (a.page ?? 0) - (b.page ?? 0));
  const info = (await pdf.getMetadata()).info as Record<string, unknown>;
  const metadata = frontPageMetadata(info, front?.runs ?? [], front?.sideways ?? "", bodyOf(lines).size);
  if (blocks.length > 0) yield { document: { metadata, blocks } };
  for (const fault of new Set(faults.values()))
    yield unreadable(
      fault,
      [...faults.keys()].filter((page) => faults.get(page) === fault),
      pdf.numPages,
      tries,
    );
}

export async function* readPdf(path: string, options: ReadOptions): AsyncGenerator<ReadResult> {
  const release = ignoreStrayRejections();
  const opened: Pdf[] = [];
  const open = async (maxImageSize: number): Promise<Pdf> => {
    opened.push(await getDocumentProxy(new Uint8Array(await readFile(path)), { verbosity: 0, maxImageSize }));
    return opened.at(-1) as Pdf;
  };
  try {
    // Decoding pictures would be most of the work, so the file is opened with them only when a page needs it.
    const pdf = await open(0).catch((error: Error) => error);
    if (pdf instanceof Error) {
      const reason =
        pdf.name === "PasswordException"
          ? "It is locked with a password. Save a copy without one, and add that."
          : "It is damaged, or not a PDF. Download or export it again.";
      return yield { problem: { reason } };
    }
    if (pdf.numPages > MAX_PAGES)
      return yield { problem: { reason: `It has more than ${MAX_PAGES} pages. Split it into parts.` } };
    let last: Page | undefined;
    const withPictures = async (page: number): Promise<Page> => {
      if (last?.pageNumber !== page) last?.cleanup();
      last = await (opened[1] ?? (await open(-1))).getPage(page);
      return last;
    };
    yield* readPages(path, pdf, withPictures, options);
  } finally {
    for (const pdf of opened) await pdf.loadingTask.destroy();
    await release();
  }
}
