import { splitSentences } from "../../text/sentences.js";
import { isStopWord, stem, words } from "../../text/similarity.js";
import type { Block, Document } from "../documents/document.js";
import { cellOf } from "../documents/table.js";

export { cellOf };

export interface PassageText {
  page: number | null;
  section: string | null;
  /** Searched together with the text, but never quoted: the section, and for a first passage the title. */
  heading: string;
  /** Whole paragraphs, a blank line apart. */
  text: string;
}

/** Short paragraphs are joined up to the first size, and one over the second is cut between sentences. */
const JOIN_CHARS = 900;
const MAX_CHARS = 4000;
const MAX_CAPTION = 240;
const MAX_TERM = 60;
const MAX_REMEMBERED = 200_000;
const termOf = new Map<string, string>();

function pieces(text: string): string[] {
  if (text.length <= MAX_CHARS) return [text];
  const result: string[] = [];
  let start = 0;
  for (const { end } of [...splitSentences(text), { end: text.length }]) {
    for (; end - start > MAX_CHARS; start += MAX_CHARS / 2)
      result.push(text.slice(start, start + MAX_CHARS / 2));
    if (end - start < MAX_CHARS / 2 && end < text.length) continue;
    result.push(text.slice(start, end).trim());
    start = end;
  }
  return result;
}

function sectionOf({ section, table }: Block): string | null {
  if (!table) return section ?? null;
  const caption = table.caption
    ?.replace(/^(?:Table)?: /, "")
    .replace(/^Tab(?:le|\.)/i, "Table")
    .slice(0, MAX_CAPTION);
  if (!caption) return section ? `Table in ${section}` : "Table";
  return /^Table\b/.test(caption) ? caption : `Table: ${caption}`;
}

/** A table's passage has a cell in each paragraph, and the caption as its section. */
export function isTable({ section, text }: Pick<PassageText, "section" | "text">): boolean {
  return /^Table\b/.test(section ?? "") && cellOf(text.split("\n", 1)[0] ?? "") !== undefined;
}

/** Cuts a document into the units that are searched. None spans two pages or sections. */
export function passagesOf({ blocks, metadata }: Document): PassageText[] {
  const passages: PassageText[] = [];
  for (const block of blocks) {
    const page = block.page ?? null;
    const section = sectionOf(block);
    for (const text of pieces(block.text.trim())) {
      if (text === "") continue;
      const last = passages.at(-1);
      if (last?.page === page && last.section === section && last.text.length + text.length <= JOIN_CHARS) {
        last.text += `\n\n${text}`;
        continue;
      }
      const title = last || metadata.title === section ? undefined : metadata.title;
      passages.push({ page, section, heading: [title, section].filter(Boolean).join("\n"), text });
    }
  }
  return passages;
}

export function searchedText({ heading, text }: Pick<PassageText, "heading" | "text">): string {
  return heading ? `${heading}\n${text}` : text;
}

/** `terms`, cut to a length that both databases accept. Ingest spends most of its time here, hence one look-up a word. */
export function indexTerms(text: string): string[] {
  const found: string[] = [];
  if (termOf.size > MAX_REMEMBERED) termOf.clear();
  for (const word of words(text)) {
    let term = termOf.get(word);
    if (term === undefined) {
      term = isStopWord(word) ? "" : stem(word).slice(0, MAX_TERM);
      termOf.set(word, term);
    }
    if (term !== "") found.push(term);
  }
  return found;
}
