import { stripVTControlCharacters } from "node:util";
import type { Block } from "./document.js";
import { isBackMatter } from "./sections.js";
import { withPlainSuperscripts } from "./superscripts.js";

/** A link from a stretch of text. A footnote or a raised citation mark leaves no text, so its stretch is empty. */
export interface Link {
  start: number;
  end: number;
  target: { url: string } | { anchor: string } | { key: string } | { number: string };
}

/** A piece of a text document as its reader sees it, whatever the format. */
export interface Paragraph {
  role: "title" | "heading" | "text" | "item" | "quote" | "caption" | "cell" | "note";
  text: string;
  links: Link[];
  /** From each offset in `text` on, the line of the file. */
  lines: [offset: number, line: number][];
  /** What a link to it names. */
  anchor?: string;
  /** Its place in a numbered list. */
  number?: number;
  /** For a cell, its table's caption if it has one. */
  caption?: string;
}

/** Gathers a paragraph's text with single spaces, and keeps offsets into it true. */
export class ParagraphWriter {
  text = "";
  links: Link[] = [];
  private lines: Paragraph["lines"] = [];
  private endsInSpace = true;

  write(text: string, line?: number): void {
    if (line !== undefined && line !== this.lines.at(-1)?.[1]) this.lines.push([this.text.length, line]);
    const spaced = stripVTControlCharacters(text)
      .replace(/[\u00ad\u200b\ufeff]/g, "")
      .replace(/\s+/g, " ");
    const added = this.endsInSpace ? spaced.trimStart() : spaced;
    this.text += added;
    if (added) this.endsInSpace = added.endsWith(" ");
  }

  /** Links what was written since `start`. */
  link(target: Link["target"], start: number = this.text.length): void {
    this.links.push({ start: Math.min(start, this.text.length), end: this.text.length, target });
  }

  /** What was written, if anything. The writer starts afresh. */
  take(role: Paragraph["role"]): Paragraph | undefined {
    const paragraph = { role, text: this.text.trimEnd(), links: this.links, lines: this.lines };
    [this.text, this.links, this.lines, this.endsInSpace] = ["", [], [], true];
    return paragraph.text ? paragraph : undefined;
  }
}

export function isHeading({ role }: Paragraph): boolean {
  return role === "title" || role === "heading";
}

/** The running text and the cells, each under its heading, without references and thanks. */
export function blocksOf(paragraphs: readonly Paragraph[]): Block[] {
  const blocks: Block[] = [];
  let section: string | undefined;
  for (const paragraph of paragraphs) {
    const { role, caption } = paragraph;
    const text = withPlainSuperscripts(paragraph.text);
    if (isHeading(paragraph) || isBackMatter(text)) section = text;
    else if (role === "cell" && !isBackMatter(section)) blocks.push({ text, section, table: { caption } });
    else if (!isBackMatter(section)) blocks.push({ text, section });
  }
  return blocks;
}

/** The top heading, if the document opens with one. */
export function titleOf([first]: readonly Paragraph[]): string | undefined {
  return first?.role === "title" ? first.text : undefined;
}
