import { basename, extname } from "node:path";
import { words } from "../../text/similarity.js";
import type { DocumentKind, Metadata } from "./document.js";

/** The type of entry, and the field that takes the venue. */
const TYPES: Partial<Record<DocumentKind, readonly [string, string]>> = {
  review: ["article", "journal"],
  article: ["article", "journal"],
  "conference-paper": ["inproceedings", "booktitle"],
  book: ["book", "publisher"],
  thesis: ["phdthesis", "school"],
  report: ["techreport", "institution"],
};
const SPELLED: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  // BibTeX counts braces even when they are escaped.
  "{": "\\textbraceleft{}",
  "}": "\\textbraceright{}",
};

function tex(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\\~^{}&%$#_]/g, (mark) => SPELLED[mark] ?? `\\${mark}`);
}

function keyOf(doc: string, { key, authors, year, title }: Metadata): string {
  if (key && /^[^\s,{}%#\\"\p{Cc}]+$/u.test(key)) return key;
  const name = authors?.[0]?.split(",")[0];
  const parts = name
    ? [name, year, words(title ?? "").find((word) => word.length > 3)]
    : [basename(doc, extname(doc))];
  return (
    words(parts.join(""))
      .join("")
      .replace(/[^a-z\d]/g, "") || "source"
  );
}

/** An entry for each work, under its bibliography's key if it has one. What is not known is left out. */
export function toBibtex(works: readonly { doc: string; metadata: Metadata }[]): string {
  const used = new Map<string, number>();
  const entries = works.map(({ doc, metadata }) => {
    const { title, authors, year, venue, doi, arxiv, url, kind, retracted } = metadata;
    const [type, venueField] = (venue && kind && TYPES[kind]) || ["misc", "howpublished"];
    const key = keyOf(doc, metadata);
    const repeats = used.get(key) ?? 0;
    used.set(key, repeats + 1);
    const fields = Object.entries({
      // Braces keep a title's capitals, and an organisation's name in one piece.
      title: `{${tex(title ?? basename(doc))}}`,
      author: authors?.map((name) => (name.includes(",") ? tex(name) : `{${tex(name)}}`)).join(" and "),
      year,
      [venueField]: venue && tex(venue),
      doi: doi && encodeURI(doi),
      eprint: arxiv,
      archiveprefix: arxiv && "arXiv",
      url: url?.replace(/[{}\\\s\p{Cc}]/gu, encodeURIComponent),
      note: retracted && "Retracted",
    }).flatMap(([name, value]) => (value ? `  ${name} = {${value}},\n` : []));
    return `@${type}{${key}${repeats > 0 ? `-${repeats + 1}` : ""},\n${fields.join("")}}\n`;
  });
  return entries.join("\n");
}
