import type { Block } from "../document.js";
import { isBackMatter } from "../sections.js";
import type { PdfLine } from "./layout.js";

const ENDS_SENTENCE = /[.!?:。][)"”’\]]*$/;
const BULLET = /^(?:[•▪◦‣●–*-]|\(?\d{1,2}[.)]) /;
const CAPTION = /^(?:Fig(?:ure|\.)|Table|Listing|Algorithm) [A-Z]?\d+[:.]/;
const NUMBERING = /^(?:\d{1,2}|[A-Z]|[IVX]+)(?:\.\d{1,2})*\.? (?=\p{Lu})/u;
const OPENER = /^(?:We|While|The|This|These|In|To|Our|For|As|An?)\b/;
const IMPRINT = /©|^Proceedings of|^Permission to make|^Copyright\b|All rights reserved|^arXiv:|\S@\S+\.\w/;

interface Body {
  size: number;
  font: string;
  /** From one baseline to the next, in font sizes. */
  leading: number;
}

function commonest<T>(weighted: readonly (readonly [T, number])[]): T | undefined {
  const totals = new Map<T, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function bodyOf(lines: readonly PdfLine[]): Body {
  const size = commonest(lines.map((line) => [line.size, line.text.length])) ?? 10;
  const steps = lines.map((line, index) =>
    line.size === size ? (line.y - (lines[index - 1]?.y ?? line.y)) / size : 0,
  );
  return {
    size,
    font: commonest(lines.map((line) => [line.font, line.text.length])) ?? "",
    leading:
      commonest(
        steps.filter((step) => step > 0.9 && step < 2.6).map((step) => [Math.round(step * 20) / 20, 1]),
      ) ?? 1.2,
  };
}

function continues(line: PdfLine, previous: PdfLine, body: Body): boolean {
  const step = (line.y - previous.y) / line.size;
  if (line.page !== previous.page || step <= 0 || step > body.leading * 1.2) return false;
  if (
    Math.abs(line.size - previous.size) > 0.3 ||
    line.tabular !== previous.tabular ||
    CAPTION.test(line.text)
  )
    return false;
  if (isBackMatter(previous.text) && /^\P{Ll}/u.test(previous.text)) return false;
  if (!ENDS_SENTENCE.test(previous.text))
    return (
      !/^[•▪◦‣●] /.test(line.text) &&
      !(/^\P{Ll}/u.test(line.text) && line.font !== previous.font && previous.width < line.width * 0.8)
    );
  return (
    !BULLET.test(line.text) && line.x - previous.x < line.size * 0.7 && previous.width > line.width * 0.8
  );
}

/** Joins lines, and mends a word broken at a line's end unless the document spells it with that hyphen. */
function createJoiner(lines: readonly PdfLine[]): (parts: readonly string[]) => string {
  const known = new Set(lines.flatMap((line) => line.text.toLowerCase().match(/\p{L}+(?:-\p{L}+)*/gu) ?? []));
  const glue = (before: string, after: string): string => {
    const head = /\p{L}[\p{L}-]*(?=[-\u00ad]$)/u.exec(before.slice(-40))?.[0]?.toLowerCase();
    const start = /^\p{L}+/u.exec(after)?.[0];
    // A capital after the break belongs to the same word only if the document has that word, as in "SciB-ERT".
    const tail =
      start && (/^\p{Ll}/u.test(start) || known.has(`${head}${start}`.toLowerCase()))
        ? start.toLowerCase()
        : undefined;
    if (!head || !tail) return /\S[-–—/]$/.test(before) ? before : `${before} `;
    const isCompound =
      known.has(`${head}-${tail}`) ||
      (head.length > 3 &&
        tail.length > 3 &&
        known.has(tail) &&
        !known.has(head + tail) &&
        (/^(?:based|level|scale|specific|grained|like|free|related|form|term|wide)$/.test(tail) ||
          /\p{L}{4}ly$/u.test(head)));
    return isCompound ? before : before.slice(0, -1);
  };
  return (parts) =>
    parts
      .map((part, index) => (index + 1 < parts.length ? glue(part, parts[index + 1] ?? "") : part))
      .join("");
}

function isHeading(lines: readonly PdfLine[], text: string, body: Body): boolean {
  const [first] = lines;
  if (!first || lines.length > 3 || text.length > 120 || !/\p{L}{3}/u.test(text) || /^\p{Ll}/u.test(text))
    return false;
  if (isBackMatter(text) || /^abstract$/i.test(text)) return true;
  if (first.tabular || first.size < body.size - 0.3 || /[.,;]$/.test(text)) return false;
  return (
    first.size > body.size + 0.5 ||
    (first.font !== body.font && (NUMBERING.test(text) || text === text.toUpperCase()))
  );
}

/** Labels in figures, cells of tables and formulas are mostly not words, or not sentences. */
function isProse(text: string, first: PdfLine, body: Body): boolean {
  const letters = text.match(/[\p{L} ]/gu)?.length ?? 0;
  if (first.tabular || letters < text.length * 0.6 || (IMPRINT.test(text) && text.length < 400)) return false;
  const words = text.split(" ").length;
  if (words < 12 && /[=∑∫∈‖]/.test(text) && !ENDS_SENTENCE.test(text)) return false;
  if (Math.abs(first.size - body.size) <= 0.3) return words >= 4 || ENDS_SENTENCE.test(text);
  return first.size > body.size * 0.75 && (words >= 30 || (words >= 6 && ENDS_SENTENCE.test(text)));
}

/** A heading set in bold at the start of its paragraph, as in "**Limits** We did not…". */
function runInHeading(lines: readonly PdfLine[], text: string, body: Body): string | undefined {
  const runs = lines.slice(0, 2).flatMap((line) => line.runs);
  const at = runs.findIndex((run) => run.font === body.font);
  const [last, next] = [runs[at - 1], runs[at]];
  if (!last || !next || !/^\p{Lu}\p{Ll}*\b/u.test(next.text) || !/^\p{Lu}/u.test(text)) return undefined;
  const setOff =
    /[.:]$/.test(last.text) || next.x - last.x - last.width > last.size * 0.4 || OPENER.test(next.text);
  const end = text.indexOf(
    ` ${next.text.split(/[ -]/)[0]}`,
    runs.slice(0, at).reduce((sum, run) => sum + run.text.length, -2),
  );
  return setOff && end > 0 && end < 120 ? text.slice(0, end) : undefined;
}

/** The running text of a document whose lines are in reading order, without its title block or reference list. */
export function paragraphsOf(lines: readonly PdfLine[]): Block[] {
  const body = bodyOf(lines);
  const join = createJoiner(lines);
  const abstract = lines.findIndex((line) => line.page === 1 && /^abstract\b/i.test(line.text));
  const groups: PdfLine[][] = [];
  for (const line of lines.slice(Math.max(0, abstract))) {
    const previous = groups.at(-1)?.at(-1);
    if (previous && !/^abstract$/i.test(previous.text) && continues(line, previous, body))
      groups.at(-1)?.push(line);
    else groups.push([line]);
  }

  const blocks: Block[] = [];
  let section: string | undefined;
  /** A paragraph that stopped in mid-sentence, at the foot of a column or before a figure. */
  let open: { block: Block; size: number } | undefined;
  for (const group of groups) {
    const first = group[0] as PdfLine;
    let text = join(group.map((line) => line.text));
    if (isHeading(group, text, body)) {
      section = text.replace(NUMBERING, "");
      open = undefined;
      continue;
    }
    if (isBackMatter(section) || !isProse(text, first, body)) continue;
    const resumed =
      open &&
      open.size === first.size &&
      !CAPTION.test(text) &&
      !BULLET.test(text) &&
      (/^\P{Lu}/u.test(text) || /[\p{Ll},-]$/u.test(open.block.text))
        ? open.block
        : undefined;
    if (resumed) {
      // Past a page break only the broken sentence is taken, so that each quote has its own page.
      const end = resumed.page === first.page ? -1 : text.search(/(?<=[a-z)]{2}[.!?]) (?=\p{Lu})/u);
      resumed.text = join([resumed.text, end === -1 ? text : text.slice(0, end)]);
      text = end === -1 ? "" : text.slice(end + 1);
    }
    const lead = resumed ? undefined : runInHeading(group, text, body);
    text = text
      .slice(lead && text.startsWith(lead) ? lead.length : 0)
      .replace(BULLET, "")
      .replace(/^abstract ?[—–:.-] ?/i, "")
      .trim();
    const block: Block = resumed && !text ? resumed : { text, page: first.page, section };
    if (text) blocks.push(block);
    const last = group.at(-1) as PdfLine;
    const isBroken = !ENDS_SENTENCE.test(block.text) && last.text.length > 25;
    if (!CAPTION.test(text) && (resumed || first.size >= body.size - 0.3))
      open = isBroken ? { block, size: first.size } : undefined;
  }
  return blocks;
}
