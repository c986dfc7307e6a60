import { diffWordsWithSpace } from "diff";
import type { Paragraph } from "../documents/paragraph.js";
import type { Draft } from "./types.js";

/** New words for the sentence that stood at `start` in a paragraph, and on `line` of the file. */
export interface Rewording {
  paragraph: number;
  start: number;
  line: number;
  from: string;
  to: string;
}

/** What stood from `start` to `end` of a sentence gives way to `text`. */
interface Hunk {
  start: number;
  end: number;
  text: string;
}

function hunksOf({ from, to }: Rewording): Hunk[] {
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of diffWordsWithSpace(from, to)) {
    const last = hunks.at(-1);
    const hunk = last?.end === at ? last : { start: at, end: at, text: "" };
    if (!added) at += value.length;
    if (!added && !removed) continue;
    Object.assign(hunk, { end: at, text: hunk.text + (added ? value : "") });
    if (hunk !== last) hunks.push(hunk);
  }
  return hunks;
}

/** Links and footnotes move with their words, so a reworded sentence goes on citing what it did. */
function reword(paragraph: Paragraph, rewording: Rewording): Paragraph {
  const { start: origin, from, to } = rewording;
  const end = origin + from.length;
  if (!paragraph.text.startsWith(from, origin)) return paragraph;
  const hunks = hunksOf(rewording);
  const moved = (offset: number): number =>
    hunks.reduce((at, { start, end, text }) => {
      const within = offset - origin;
      return within <= start ? at : at + text.length - (Math.min(within, end) - start);
    }, offset);
  return {
    ...paragraph,
    text: paragraph.text.slice(0, origin) + to + paragraph.text.slice(end),
    links: paragraph.links.map((link) => ({ ...link, start: moved(link.start), end: moved(link.end) })),
    lines: paragraph.lines.map(([offset, line]) => [moved(offset), line]),
  };
}

export function withRewordings(draft: Draft, rewordings: readonly Rewording[]): Draft {
  const paragraphs = [...draft.paragraphs];
  for (const rewording of rewordings) {
    const paragraph = paragraphs[rewording.paragraph];
    if (paragraph) paragraphs[rewording.paragraph] = reword(paragraph, rewording);
  }
  return { ...draft, paragraphs };
}

/** What may stand between two of a sentence's characters in its file: emphasis, a link's address, a footnote, a command. */
const MARKUP = String.raw`(?:[*_\x60~[\]{}\\]|(?<=\])\([^()\s]*\)|\[\^[^\]]*\]|\\[a-zA-Z]+\{)*?`;

/** Where each character of `sentence` stands in `source`, if it is found there from `from` on. */
function locate(source: string, sentence: string, from: number): [start: number, end: number][] | undefined {
  const pieces = sentence.split("").map((char) => {
    const literal = char.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return char === " " ? String.raw`([\s~][\s>]*)` : `(${literal})`;
  });
  const pattern = new RegExp(pieces.join(MARKUP), "dg");
  pattern.lastIndex = from;
  return pattern.exec(source)?.indices?.slice(1) as [number, number][] | undefined;
}

const MAX_LOCATED_CHARS = 1000;

/** A text file with its rewordings made and its markup kept. Those `left` could not be placed safely. */
export function rewordSource(
  source: string,
  rewordings: readonly Rewording[],
): { text: string; left: Rewording[] } {
  const left: Rewording[] = [];
  let text = source;
  for (const rewording of rewordings) {
    const { from, line } = rewording;
    const lineStart = text.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    // An earlier rewording may have joined two lines.
    const places =
      from.length > MAX_LOCATED_CHARS ? undefined : (locate(text, from, lineStart) ?? locate(text, from, 0));
    const edits = hunksOf(rewording).map((hunk) => {
      const before = places?.[hunk.start - 1]?.[1] ?? places?.[0]?.[0] ?? 0;
      const isInsertion = hunk.start === hunk.end;
      const [start = before, end = before] = isInsertion
        ? []
        : [places?.[hunk.start]?.[0], places?.[hunk.end - 1]?.[1]];
      const cutsMarkup = text.slice(start, end).replace(/\s+/g, " ") !== from.slice(hunk.start, hunk.end);
      return { start, end, text: hunk.text, cutsMarkup };
    });
    if (!places || edits.some(({ cutsMarkup }) => cutsMarkup)) left.push(rewording);
    else
      for (const edit of edits.reverse()) text = text.slice(0, edit.start) + edit.text + text.slice(edit.end);
  }
  return { text, left };
}
