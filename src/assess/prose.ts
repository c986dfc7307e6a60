import { fold } from "../text/cues.js";
import { type Sentence, splitSentences } from "../text/sentences.js";

/** Stands in for each character of inline code. */
const CODE = "§";
const QUOTED = "¤";
const MAX_QUOTE = 400;

const FENCE = /^[ \t]*(?:[-*] |\d+\. )?(`{3,}|~{3,}|<source>|<{7} SEARCH)/;
const NOT_PROSE =
  /^(?:[ \t]*>|\$ |diff --git |@@ |\+\+\+ |--- [ab/]|\+(?! )|Traceback \(|\s+File "|\s+at \S+ \(|(?:\w*(?:Error|Warning|Exception)|error|warning|fatal|WARN(?:ING)?|ERROR|npm (?:ERR!|WARN|error|warn))(?::| {2})|\s*\/\/ )/;
const INDENTED = /^(?: {4}|\t)(?!\s*(?:[-*+]|\d+[.)]) )/;
const INLINE =
  /``[^\n]{1,400}?``|`[^`\n]{1,400}`|https?:\/\/[^\s)]+|"[^"\n]{0,600}"|“[^“”\n]{0,600}”|(?<![\w'’])['‘](?=\S)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,200}['’](?!\w)/g;
/** The rest of such a clause is someone else's. */
const REPORTED =
  / (?:says?|said|wrote|writes|mention(?:s|ed)|states?|stated|reads|warns?|thinks?|thought|asked|claims?)\b(?<=\b(?:you|user|issue|ticket|description|docs?|documentation|readme|comment|message|error|warning|log|output|spec|reporter|author) (?:also )?\w+)(?:(?!,? but |, (?:so|and) i\b|[.!?;](?:\s|$)).){1,300}/g;

function closerOf(opener: string): string {
  if (opener === "<source>") return "</source>";
  return opener.startsWith("<") ? ">>>>>>> REPLACE" : opener;
}

function blankBlocks(text: string): string {
  if (!text.includes("\n") && !NOT_PROSE.test(text) && !FENCE.test(text)) return text;
  let closer: string | undefined;
  let afterGap = false;
  const lines = text.split("\n").map((line) => {
    let hidden = true;
    if (closer) {
      if (line.trimStart().startsWith(closer)) closer = undefined;
    } else {
      const opener = FENCE.exec(line)?.[1];
      if (opener && !line.includes(opener, line.indexOf(opener) + opener.length)) closer = closerOf(opener);
      else hidden = opener !== undefined || NOT_PROSE.test(line) || (afterGap && INDENTED.test(line));
    }
    afterGap = hidden || line === "";
    return hidden ? " ".repeat(line.length) : line;
  });
  return lines.join("\n");
}

/**
 * A message as the agent's own words: folded to lower case, with code, quotations, pasted output and
 * reported speech blanked out. Every character keeps its offset, so a match can be quoted from the source.
 */
function ownWords(text: string): string {
  const masked = blankBlocks(text)
    .replace(INLINE, (span) => (/^[`h]/.test(span) ? CODE : QUOTED).repeat(span.length))
    .replace(/\n(?=[a-z])(?<=[a-z,]\n)/g, " ");
  return fold(masked).replace(REPORTED, (span) => QUOTED.repeat(span.length));
}

/** A message of the agent's, cut into sentences only if something is found in it. */
export class Prose {
  readonly own: string;
  private cut: Sentence[] | undefined;
  private line = { start: 0, end: 0, sentences: [] as Sentence[] };

  constructor(
    readonly source: string,
    readonly step = 1,
  ) {
    this.own = ownWords(source);
  }

  /** Their `text` is from `own`. */
  get sentences(): Sentence[] {
    this.cut ??= splitSentences(this.own, { lines: true });
    return this.cut;
  }

  /** Most lines hold nothing of interest, so only the line in question is cut. */
  private lineAt(index: number): Sentence[] {
    if (index < this.line.start || index >= this.line.end) {
      const start = index === 0 ? 0 : this.own.lastIndexOf("\n", index - 1) + 1;
      const end = this.own.indexOf("\n", index) + 1 || this.own.length;
      const sentences = splitSentences(this.own.slice(start, end));
      for (const sentence of sentences) {
        sentence.start += start;
        sentence.end += start;
      }
      this.line = { start, end, sentences };
    }
    return this.line.sentences;
  }

  sentenceAt(index: number): Sentence {
    const sentences = this.cut ?? this.lineAt(index);
    let [low, high] = [0, sentences.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((sentences[middle]?.start ?? 0) <= index) low = middle;
      else high = middle - 1;
    }
    return sentences[low] ?? { text: "", start: 0, end: 0 };
  }

  /** The sentence at `index` as it was written, or the part of a very long one that is around `index`. */
  quoteAt(index: number): string {
    const { start, end } = this.sentenceAt(index);
    const from = end - start > MAX_QUOTE ? Math.max(start, index - MAX_QUOTE / 2) : start;
    return this.source
      .slice(from, Math.min(end, from + MAX_QUOTE))
      .replace(/^(?:[-*+•]|#{1,6}|\d{1,3}[.)]) +/, "")
      .trim();
  }
}
