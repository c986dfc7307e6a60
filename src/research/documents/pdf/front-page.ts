import { words } from "../../../text/similarity.js";
import type { Metadata } from "../document.js";
import { isPersonsName, metadataFrom } from "../metadata.js";
import { type PdfLine, type Run, rowsOf, segments } from "./layout.js";

const FILE_NAME =
  /^untitled|^microsoft (?:word|powerpoint)|\.(?:docx?|dvi|pdf|tex|indd|qxd|rtf|e?ps)$|^\S*$/i;
const NO_TITLE =
  /^(?:\d[\d.]* |chapter\b|(?:table of )?contents$|abstract$|introduction$|arxiv:|draft$|(?:research |original |review )?(?:article|paper)$|journal of\b)/i;
const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\\.?";
const DAY = "(?:\\d\\d?(?:st|nd|rd|th)?,? )?";
const YEAR = "((?:19|20)\\d\\d)";
/** Where a front page says when it was published, the surest first. Any other year on it may be one that it cites. */
const DATED = [
  new RegExp(
    `(?:Published|Available online|Compiled on|Last updated)\\D{0,15}${DAY}(?:${MONTH},? )?${DAY}${YEAR}`,
    "i",
  ),
  new RegExp(`(?:©|Copyright)\\D{0,30}(?:\\d{4}(?:[-–]|, ))*${YEAR}`),
  new RegExp(`^.{0,80}\\b(?:Vol(?:ume|\\.)|\\d+) ?\\(${YEAR}\\) \\d+[–-]?\\d*$`, "m"),
  new RegExp(`Accepted\\D{0,5}${DAY}${MONTH},? ${DAY}${YEAR}`, "i"),
  new RegExp(`^(?:.{0,40}[,:] )?${DAY}${MONTH},? ${DAY}${YEAR}$`, "m"),
  new RegExp(`^${YEAR}-\\d\\d-\\d\\d$`, "m"),
  new RegExp(`^(?=.*\\bVol(?:ume|\\.) ?\\d).{0,80}\\b${YEAR}\\b.{0,40}$`, "im"),
];

function flat(text: string): string {
  return words(text).join("");
}

/** The lines in the largest type near the top, if that is larger than the text's. */
function printedTitle(rows: readonly PdfLine[], bodySize: number): PdfLine[] {
  const bottom = Math.max(500, (rows.at(-1)?.y ?? 0) * 0.6);
  const fit = rows.filter(({ text, y }) => y < bottom && /\p{L}{3}/u.test(text) && !NO_TITLE.test(text));
  const largest = Math.max(...fit.map(({ size }) => size));
  const title: PdfLine[] = [];
  for (const row of fit.filter(({ size }) => size > largest * 0.95)) {
    if (row.y - (title.at(-1)?.y ?? row.y) < largest * 2) title.push(row);
  }
  return largest > bodySize * 1.1 && title.length <= 4 ? title : [];
}

function namesIn(piece: PdfLine): string[] {
  // Raised letters point to affiliations, and separate names as commas do.
  const marked = piece.runs.map((run) =>
    run.size < piece.size * 0.85 && run.y < piece.y - 1
      ? { ...run, text: ",", size: piece.size, y: piece.y }
      : run,
  );
  const text = rowsOf(segments(marked, 1))[0]?.text ?? "";
  return text
    .replace(/^by |\([^()]*\)|\S+@\S+/gi, "")
    .split(/[,;·•]|\band\b|&/)
    .map((name) => name.replace(/[^\p{L}\p{M}.'’ -]/gu, "").trim())
    .filter(Boolean);
}

/** The names under the title. All are set alike, and affiliations otherwise. */
function printedAuthors(pieces: readonly PdfLine[], title: readonly PdfLine[]): string[] {
  const top = title.at(-1)?.y ?? Infinity;
  const below = pieces
    .filter(({ y, size, text }) => y > top + size / 2 && y < top + 220 && /\p{L}{2}/u.test(text))
    .sort((a, b) => Math.round(a.y / 4) - Math.round(b.y / 4) || a.x - b.x);
  const end = below.findIndex(
    ({ text }) =>
      /^(?:abstract|summary|contents|(?:1\.? )?introduction)\b/i.test(text) || /(?: \p{Ll}+){4}/u.test(text),
  );
  const block = end === -1 ? below : below.slice(0, end);
  const isByline = (piece: PdfLine): boolean =>
    namesIn(piece).length > 0 && namesIn(piece).every(isPersonsName);
  const first = block.slice(0, 3).find(isByline);
  if (!first) return [];
  const alike = block.filter(
    ({ font, size, y }) => font === first.font && Math.abs(size - first.size) < 0.3 && y > first.y - 2,
  );
  const stop = alike.findIndex((piece) => !isByline(piece));
  return (stop === -1 ? alike : alike.slice(0, stop)).flatMap(namesIn);
}

/**
 * What the first page says of the work. A file's own properties are often a template's or a typesetter's,
 * so they count only where the page bears them out.
 */
export function frontPageMetadata(
  info: Record<string, unknown>,
  runs: readonly Run[],
  sideways: string,
  bodySize: number,
): Metadata {
  const pieces = segments(runs, 1);
  const text = pieces.map((piece) => piece.text).join("\n");
  const page = flat(text);
  const heading = printedTitle(rowsOf(pieces), bodySize);
  const printed = heading
    .map((line) => line.text)
    .join(" ")
    .replace(/(?<=\p{L})- (?=\p{Ll})/gu, "-");
  const stated = String(info.Title ?? "")
    .replace(/\s+/g, " ")
    .trim();
  const isBorneOut =
    !FILE_NAME.test(stated) &&
    (page === "" || ((printed ? flat(stated).includes(flat(printed)) : true) && page.includes(flat(stated))));
  const named = metadataFrom({ author: info.Author }).authors ?? [];
  const byline = printedAuthors(pieces, heading);
  const onPage =
    named.length > 0 &&
    named.every((name) => isPersonsName(name) && page.includes(flat(name.split(",")[0] ?? "")));
  const venue = /^Proceedings of .{5,160}?(?=,? pages\b|$)/m.exec(text)?.[0];
  const arxiv = /arXiv:\s?(\d{4}\.\d{4,5})v\d+ \[/.exec(`${sideways}\n${text}`)?.[1];
  const dated = DATED.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  return metadataFrom({
    title: isBorneOut ? stated : printed,
    author: onPage && named.length >= byline.length ? named : byline,
    year: /\b(?:19|20)\d\d\b/.exec(venue ?? "")?.[0] ?? dated ?? (arxiv && `20${arxiv.slice(0, 2)}`),
    venue,
    doi: /(?:\bdoi:? ?|doi\.org\/)(10\.\d{4,9}\/\S+)/i.exec(text)?.[1],
    arxiv,
    type: venue ? "conference-paper" : undefined,
    retracted: /\bRETRACTED\b/.test(`${sideways}\n${text}`),
  });
}
