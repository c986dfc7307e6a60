import { isHeading, type Paragraph } from "../documents/paragraph.js";
import { isBackMatter } from "../documents/sections.js";
import { type Mark, marksIn, numbersOf, type Reference } from "./marks.js";
import type { Cited } from "./types.js";
import type { Works } from "./works.js";

export interface Citing extends Pick<Mark, "start" | "end" | "form"> {
  cites: Cited[];
}

/** The paragraphs of a draft's own text, and a way to find what each of them cites. */
export interface Citations {
  isBody(paragraph: Paragraph): boolean;
  citedIn(paragraph: Pick<Paragraph, "text" | "links">): Citing[];
}

const LABEL = /^(?:\[(\d{1,3})\]:?|(\d{1,3})[.)]) ?/;
const LIST_HEADING = /^(?:sources|notes|footnotes|endnotes|further reading|citations):?$/i;

/** The entries of the reference list. Markdown joins those that stand on lines of their own into one paragraph. */
function entriesOf(paragraph: Paragraph): Paragraph[] {
  const { text, links } = paragraph;
  const starts = LABEL.test(text)
    ? [...text.matchAll(/(?<=^| )\[\d{1,3}\]:? /g)].map(({ index }) => index)
    : [];
  return (starts[0] === 0 ? starts : [0]).map((start, at, all) => {
    const end = all[at + 1] ?? Infinity;
    const [label = "", square, plain] = LABEL.exec(text.slice(start)) ?? [];
    const own = links.filter((link) => link.start >= start && link.start < end);
    return {
      ...paragraph,
      text: text.slice(start + label.length, end),
      links: own,
      number: Number(square ?? plain) || paragraph.number,
    };
  });
}

export function readCitations(paragraphs: readonly Paragraph[], works: Works): Citations {
  const apart = new Set<Paragraph>();
  let inList = false;
  for (const paragraph of paragraphs) {
    const opensList = isBackMatter(paragraph.text) || LIST_HEADING.test(paragraph.text);
    if (isHeading(paragraph) || opensList) inList = opensList;
    if (inList || paragraph.role === "note" || /^\[\d{1,3}\]:? \P{Ll}/u.test(paragraph.text))
      apart.add(paragraph);
  }
  const entries = [...apart].filter((paragraph) => !isHeading(paragraph)).flatMap(entriesOf);
  const listed = entries.filter(({ role }) => role !== "note");
  const numbered = listed.filter(({ number }) => number !== undefined);
  const found = new Map<Paragraph, string[]>();

  function inEntry(entry: Paragraph | undefined): string[] {
    if (!entry) return [];
    const targets = [
      ...entry.links.map(({ target }) => target),
      ...marksIn(entry.text, []).flatMap(({ references }) => references),
    ];
    const linked = (): string[] =>
      targets.flatMap((target) =>
        "url" in target ? works.byUrl(target.url) : "key" in target ? works.byKey(target.key) : [],
      );
    const docs =
      found.get(entry) ?? [linked(), works.byEntry(entry.text)].find(({ length }) => length > 0) ?? [];
    found.set(entry, docs);
    return docs;
  }

  /** Nothing, where the mark turns out to name no source: a remark in a footnote, or a number with no list to look it up in. */
  function resolve(reference: Reference): Cited[] {
    if ("url" in reference) return [{ name: reference.url, docs: works.byUrl(reference.url) }];
    if ("number" in reference) {
      const numbers = numbered.length > 0 ? numbersOf(reference.number) : [];
      return numbers.map((n) => ({
        name: `[${n}]`,
        docs: inEntry(numbered.find(({ number }) => number === Number(n))),
      }));
    }
    if ("anchor" in reference) {
      const note = entries.find(({ anchor }) => anchor === reference.anchor);
      const docs = inEntry(note);
      const isSource =
        docs.length > 0 ||
        note?.links.some(({ target }) => !("anchor" in target)) ||
        /\b(?:19|20)\d\d\b|https?:/.test(note?.text ?? "");
      return note && isSource ? [{ name: note.text.replace(/ ?↑$/, "").slice(0, 80), docs }] : [];
    }
    if ("key" in reference) {
      const docs = inEntry(listed.find(({ anchor }) => anchor === reference.key));
      return [{ name: `@${reference.key}`, docs: docs.length > 0 ? docs : works.byKey(reference.key) }];
    }
    const { author, year } = reference;
    const docs = listed
      .filter(({ text }) => text.slice(0, 40).includes(author) && text.includes(String(year ?? "")))
      .flatMap(inEntry);
    return [
      {
        name: year ? `${author} ${year}` : author,
        docs: docs.length > 0 ? docs : works.byAuthor(author, year),
      },
    ];
  }

  function citing({ start, end, form, references, unsure }: Mark, text: string): Citing[] {
    let cites = [...new Map(references.flatMap(resolve).map((cited) => [cited.name, cited])).values()];
    const known = cites.filter(({ docs }) => docs.length > 0);
    if (unsure && known.length === 0) return [];
    // A link and the words under it name one work, and either may find it.
    if (references[0] && "url" in references[0] && known.length > 0) cites = known;
    if (form === "words" && known.length === 0)
      cites = cites.map(({ name }) => ({ name, docs: works.byEntry(text.slice(start, end)) }));
    return [{ start, end, form, cites }];
  }

  return {
    isBody: (paragraph) => !apart.has(paragraph) && !isHeading(paragraph),
    citedIn: ({ text, links }) => marksIn(text, links).flatMap((mark) => citing(mark, text)),
  };
}
