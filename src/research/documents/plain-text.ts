import { type Paragraph, ParagraphWriter } from "./paragraph.js";
import { isBackMatter } from "./sections.js";

const ITEM = /^\s*(?:[-*+•]|(\d{1,3})[.)])\s+/;
const ENTRY = /^\s*\[\d{1,3}\]\s/;
const UNDERLINE = /^\s*([-=~*_^])\1{2,}\s*$/;
/** No editor wraps its lines later than this. */
const UNWRAPPED_CHARS = 200;
const MAX_HEADING_WORDS = 10;

function looksLikeHeading(line: string): boolean {
  const words = line.trim().split(/\s+/, MAX_HEADING_WORDS + 1);
  return words.length <= MAX_HEADING_WORDS && /^(?:[\d.]+\s+)?\p{Lu}[^\d]*[\p{L})]$/u.test(line.trim());
}

/**
 * Paragraphs, lists and headings as people type them. Lines are joined up to a blank one, unless
 * the text has a paragraph on each line, as it does when pasted from a page or a word processor.
 */
export function parsePlainText(source: string, linesBefore = 0): Paragraph[] {
  const lines = source.split("\n");
  const isUnwrapped = lines.some((line) => line.length > UNWRAPPED_CHARS);
  const paragraphs: Paragraph[] = [];
  const writer = new ParagraphWriter();
  let setting: Pick<Paragraph, "role" | "number"> = { role: "text" };
  const close = (): void => {
    const paragraph = writer.take(setting.role);
    if (paragraph) paragraphs.push({ ...paragraph, ...setting });
    setting = { role: "text" };
  };
  for (const [index, line] of lines.entries()) {
    const [next = "", afterNext = ""] = lines.slice(index + 1, index + 3);
    const [hashes] = /^#{1,6}\s/.exec(line) ?? [];
    const item = ITEM.exec(line);
    if (!line.trim() || UNDERLINE.test(line)) {
      close();
      continue;
    }
    if (hashes || item || ENTRY.test(line) || (isUnwrapped && /^\P{Ll}/u.test(line))) close();
    const opensSection =
      UNDERLINE.test(next) ||
      isBackMatter(line) ||
      (isUnwrapped && (next.trim() || afterNext).length > UNWRAPPED_CHARS / 2 && looksLikeHeading(line));
    const isHeading =
      hashes !== undefined || (writer.text === "" && line.length < UNWRAPPED_CHARS && opensSection);
    if (isHeading) setting = { role: hashes?.length === 2 || next.startsWith("=") ? "title" : "heading" };
    else if (item) setting = { role: "item", number: item[1] ? Number(item[1]) : undefined };
    writer.write(` ${line.slice((hashes ?? item?.[0] ?? "").length)}`, linesBefore + index + 1);
    if (isHeading) close();
  }
  close();
  return paragraphs;
}
