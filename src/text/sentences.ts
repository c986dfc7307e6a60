/** `text` is the source from `start` up to `end`, without the white space around it. */
export interface Sentence {
  text: string;
  start: number;
  end: number;
}

export interface SentenceOptions {
  /**
   * By default a single line break is a wrapped line, unless a list item, heading, quotation or table
   * row is next to it. With `lines`, as in chat messages, every line break ends a sentence.
   */
  lines?: boolean;
}

/** These are always followed by more of the sentence. */
const NEVER_ENDS =
  /(?:^|[^\p{L}.])(?:e\.g|i\.e|cf|vs|viz|approx|incl|resp|dr|mr|mrs|prof|st|w\.r\.t|a\.k\.a)$/iu;
/** These end a sentence only before a capitalised word, and not before "3", "(2020)" or "A.1". */
const MAY_END =
  /(?:^|[^\p{L}.])(?:al|etc|figs?|eqs?|eqn|refs?|nos?|vol|pp?|sec|ch|tab|ca|inc|ltd|co|corp|jr|sr|spp?|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/iu;
const INITIALS = /(?:^|[\s(])(?:\p{Lu}\.)*\p{Lu}$/u;
const OPENER = /^(?:The|This|That|These|Those|It|We|I|In|A|An|They|There|However|But|If|Then|Now|So)\s/;
const BLOCK_START = /^[ \t]*(?:[-*+•>|]\s|\||#{1,6}\s|\d{1,3}[.)]\s|```|~~~|\r?\n|$)/;
const WHOLE_LINE = /^[ \t]*(?:#{1,6}\s|\||```|~~~)/;
const BOUNDARY = /(?<![.!?…])[.!?…]{1,6}["'”’)\]*_]{0,4}(?:\[\d{1,3}\]){0,4}(?=\s)|[。！？]+|\n/g;

function endsAtStop(text: string, start: number, stop: number, after: number): boolean {
  if (text[stop] !== ".") return true;
  const before = text.slice(Math.max(start, stop - 12), stop);
  const next = text.slice(after, after + 16).trimStart();
  if (NEVER_ENDS.test(before)) return false;
  if (stop - start < 12 && /^\s*(?:#+ )?\**\d{1,3}$/.test(before)) return false;
  if (MAY_END.test(before)) return /^\p{Lu}[\p{Ll}\s]/u.test(next);
  if (INITIALS.test(before)) return OPENER.test(next);
  return !(text[stop + 1] === "." && /^\p{Ll}/u.test(next));
}

/** Cuts text into sentences in one pass. `Intl.Segmenter` is quadratic on Node 20, and cuts after "Dr.". */
export function splitSentences(text: string, options: SentenceOptions = {}): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  let lineStart = 0;
  const close = (end: number): void => {
    const raw = text.slice(start, end);
    const trimmed = raw.trim();
    const from = end - raw.trimStart().length;
    if (trimmed) sentences.push({ text: trimmed, start: from, end: from + trimmed.length });
    start = end;
  };
  for (const match of text.matchAll(BOUNDARY)) {
    const after = match.index + match[0].length;
    if (match[0] === "\n") {
      const ends =
        options.lines ||
        BLOCK_START.test(text.slice(after, after + 40)) ||
        WHOLE_LINE.test(text.slice(lineStart, lineStart + 12));
      if (ends) close(after);
      lineStart = after;
    } else if (endsAtStop(text, start, match.index, after)) close(after);
  }
  close(text.length);
  return sentences;
}
