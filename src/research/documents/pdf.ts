import { readFile } from "node:fs/promises";
import { getDocumentProxy } from "unpdf";
import type { Metadata, ReadResult } from "./document.js";
import { metadataFrom } from "./metadata.js";
import { layOutPage, type PdfLine, type Run, withoutRunningHeads } from "./pdf-layout.js";
import { paragraphsOf } from "./pdf-paragraphs.js";
import { ignoreStrayRejections } from "./pdf-strays.js";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf["getPage"]>>;

const MAX_PAGES = 5000;
const MAX_RUNS_A_PAGE = 20_000;
/** A scan may still carry a stamp or a page number as text. */
const SPARSE_CHARS = 40;

/** The page's upright text, and apart from it what is set sideways, such as a preprint's stamp. */
async function readPage(page: Page): Promise<{ runs: Run[]; sideways: string }> {
  const [a = 1, b = 0, c = 0, d = -1, e = 0, f = 0] = page.getViewport({ scale: 1 }).transform;
  const runs: Run[] = [];
  let sideways = "";
  for (const item of (await page.getTextContent()).items.slice(0, MAX_RUNS_A_PAGE)) {
    if (!("str" in item) || !item.str.trim()) continue;
    const [dx, dy, ux, uy, x, y] = item.transform as [number, number, number, number, number, number];
    if (Math.abs(b * dx + d * dy) > Math.abs(a * dx + c * dy) * 0.1) sideways += ` ${item.str}`;
    else {
      const size = Math.round(Math.abs(b * ux + d * uy) * 10) / 10;
      runs.push({
        text: item.str,
        x: a * x + c * y + e,
        y: b * x + d * y + f,
        width: item.width,
        size,
        font: item.fontName,
      });
    }
  }
  return { runs, sideways };
}

/** A page that draws something and yields no words: a scan, or text whose font has no character map. */
async function isUnreadable(page: Page, text: string): Promise<boolean> {
  if (text.length >= SPARSE_CHARS)
    return (text.match(/[\p{Co}\p{Cc}\uFFFD]/gu)?.length ?? 0) > text.length / 2;
  const { OPS } = await (await import("unpdf")).getResolvedPDFJS();
  const images = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  const { fnArray } = await page.getOperatorList();
  return fnArray.some((operator) => images.includes(operator)) || (text === "" && fnArray.length > 0);
}

/** The names in the lines under the title, for a file that does not state its authors. */
function printedAuthors(firstPage: readonly PdfLine[], title: readonly PdfLine[]): string[] {
  const top = Math.max(...title.map((line) => line.y));
  const below = firstPage
    .filter((line) => line.y > top)
    .sort((a, b) => Math.round(a.y / 4) - Math.round(b.y / 4) || a.x - b.x);
  const byline = below.filter(
    (line) => line.font === below[0]?.font && line.size === below[0].size && line.y - top < line.size * 7,
  );
  const names = byline.flatMap((line) =>
    line.runs.filter((run) => run.size === line.size).flatMap((run) => run.text.split(/,|\band\b|&/)),
  );
  const isName = (name: string): boolean =>
    /^\p{Lu}[\p{L}.'-]*(?: (?:\p{Lu}[\p{L}.'-]*|van|von|de|der)){1,3}$/u.test(name) &&
    !/Universit|Institut|Department|School|Research|Report/.test(name);
  const cleaned = names.map((name) => name.replace(/[^\p{L}.' -]/gu, "").trim()).filter(Boolean);
  return isName(cleaned[0] ?? "") && firstPage.some((line) => /^abstract\b/i.test(line.text))
    ? cleaned.filter(isName)
    : [];
}

function pdfMetadata(
  info: Record<string, unknown>,
  firstPage: readonly PdfLine[],
  sideways: string,
): Metadata {
  const largest = Math.max(...firstPage.map((line) => line.size));
  const heading = firstPage.filter((line) => line.size === largest);
  const stated = String(info.Title ?? "").trim();
  const isFileName = /^untitled|^microsoft word|\.(?:docx?|dvi|pdf|tex|indd|qxd)$|^\S*$/i.test(stated);
  const shown =
    heading.length <= 3 && heading.length < firstPage.length
      ? heading.map((line) => line.text).join(" ")
      : undefined;
  const text = firstPage.map((line) => line.text).join("\n");
  const venue = /^Proceedings of .{5,160}?(?=,? pages\b|$)/m.exec(text)?.[0];
  const arxiv = /arXiv:\s?(\d{4}\.\d{4,5})v\d+ \[/.exec(`${sideways}\n${text}`)?.[1];
  const doi = /(?:\bdoi:? ?|doi\.org\/)(10\.\d{4,9}\/\S+)/i.exec(text)?.[1];
  const printedYear =
    /\b(?:19|20)\d\d\b/.exec(venue ?? "") ??
    /(?<=(?:©|Copyright|Published)\D{0,20}(?:\d\d? \D{3,10})?)(?:19|20)\d\d/.exec(text);
  return metadataFrom({
    title: isFileName ? shown : stated,
    author: /^(?:anonymous|unknown|user|admin\w*|)$/i.test(String(info.Author ?? ""))
      ? printedAuthors(firstPage, heading)
      : info.Author,
    year:
      printedYear?.[0] ?? (arxiv ? `20${arxiv.slice(0, 2)}` : /\d{4}/.exec(String(info.CreationDate))?.[0]),
    venue,
    doi,
    arxiv,
    type: venue ? "conference-paper" : undefined,
    retracted: /\bRETRACTED\b/.test(`${sideways}\n${text}`),
  });
}

async function* readPages(path: string): AsyncGenerator<ReadResult> {
  let pdf: Pdf;
  try {
    pdf = await getDocumentProxy(new Uint8Array(await readFile(path)), { verbosity: 0 });
  } catch (error) {
    const locked = error instanceof Error && error.name === "PasswordException";
    const reason = locked
      ? "It is locked with a password. Save a copy without one, and add that."
      : "It is damaged, or not a PDF. Download or export it again.";
    return yield { problem: { reason } };
  }
  try {
    if (pdf.numPages > MAX_PAGES)
      return yield { problem: { reason: `It has more than ${MAX_PAGES} pages. Split it into parts.` } };
    const pages: PdfLine[][] = [];
    const unreadable: number[] = [];
    let stamp = "";
    for (let number = 1; number <= pdf.numPages; number++) {
      try {
        const page = await pdf.getPage(number);
        const { runs, sideways } = await readPage(page);
        if (number === 1) stamp = sideways;
        if (await isUnreadable(page, runs.map((run) => run.text).join("") + sideways))
          unreadable.push(number);
        pages.push(layOutPage(runs, number));
        page.cleanup();
      } catch {
        unreadable.push(number);
      }
    }
    const blocks = paragraphsOf(withoutRunningHeads(pages).flat());
    const metadata = pdfMetadata(
      (await pdf.getMetadata()).info as Record<string, unknown>,
      pages[0] ?? [],
      stamp,
    );
    if (blocks.length > 0) yield { document: { metadata, blocks } };
    if (unreadable.length === 0) return;
    const which =
      unreadable.length > 12
        ? `${unreadable.length} of its ${pdf.numPages} pages`
        : `${unreadable.length > 1 ? "pages" : "page"} ${unreadable.join(", ")}`;
    yield {
      problem: {
        pages: unreadable,
        reason: `No text could be read on ${which}: probably scanned. Run OCR, such as \`ocrmypdf --skip-text\`, and add it again.`,
      },
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

export async function* readPdf(path: string): AsyncGenerator<ReadResult> {
  const release = ignoreStrayRejections();
  try {
    yield* readPages(path);
  } finally {
    await release();
  }
}
