import type { DocumentKind, Metadata } from "./document.js";

/** The names that CSL, BibTeX, Zotero and people's own front matter give to each kind. */
const KINDS: readonly (readonly [RegExp, DocumentKind])[] = [
  [/^(?:systematic|meta.?analysis|review$)/, "review"],
  [/preprint|unpublished|manuscript/, "preprint"],
  [/web|blog|post|online|newspaper|magazine|^news/, "web"],
  [/conference|proceedings/, "conference-paper"],
  [/article|journal|paper|study|trial/, "article"],
  [/book|chapter|collection/, "book"],
  [/thesis|dissertation/, "thesis"],
  [/report|standard|manual|guideline/, "report"],
  [/note|memo|draft/, "note"],
];
const NO_PERSON =
  /\b(?:Univers|Institut|Depart|School|College|Research|Report|Lab(?:s|orator\w+)?\b|Cent(?:er|re)\b|Inc\b|Corp|Microsoft|User\b|Admin|Anonymous|Author|Version|Edition|Science|Abstract|Introduction|Contents|Manual|Team\b|Group\b|Project|The\b|Technolog|Foundation|Street|USA\b)/i;
const PREPRINT_SERVER = /arxiv|biorxiv|medrxiv|ssrn|preprint/i;

function text(value: unknown): string | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  return (
    String(value)
      .replace(/<\/?(?:span|i|b|sup|sub)\b[^<>]*>/g, "")
      .replace(/\s+/g, " ")
      .trim() || undefined
  );
}

function familyFirst(name: string): string {
  if (
    name.includes(",") ||
    /\b(?:team|group|institute|organi[sz]ation|committee|university|office|agency|project)\b/i.test(name)
  )
    return name;
  const parts = /^(.+?) ((?:(?:van|von|de|der|den|del|di|da|la|le) )*\S+)$/.exec(name);
  return parts ? `${parts[2]}, ${parts[1]}` : name;
}

/** Whether a name, as `Lo, Kyle`, could be a person's, and not an account's or a program's. */
export function isPersonsName(name: string): boolean {
  const parts = name.split(/,? /);
  return (
    parts.length >= 2 &&
    parts.length <= 5 &&
    parts.every((part) => /^(?:\p{Lu}[\p{L}\p{M}.'’-]*|van|von|de[rnl]?|d[ai]|l[ae])$/u.test(part)) &&
    !NO_PERSON.test(name)
  );
}

function namesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(namesOf);
  if (typeof value === "object" && value !== null) {
    const person = value as Record<string, unknown>;
    const family = [person["non-dropping-particle"], person.family].map(text).filter(Boolean).join(" ");
    return family
      ? [[family, text(person.given)].filter(Boolean).join(", ")]
      : [text(person.literal) ?? namesOf(person.name)].flat();
  }
  const names = text(value)?.split(/ ?; ?|,? and | & /) ?? [];
  // "Ada Byron, Alan Turing" is two people, and "Byron, Ada" is one.
  const split = (name: string): string[] =>
    name.split(", ").every((part) => part.includes(" ")) && !/^\p{Ll}/u.test(name)
      ? name.split(", ")
      : [name];
  return names.flatMap(split).filter(Boolean).map(familyFirst);
}

/** Metadata from a loose record: front matter, a CSL item, a corpus line or a page's meta tags. Keys match in any letter case. */
export function metadataFrom(record: Readonly<Record<string, unknown>>): Metadata {
  const fields = new Map(Object.entries(record).map(([key, value]) => [key.toLowerCase(), value]));
  const pick = (...keys: string[]): unknown =>
    keys.map((key) => fields.get(key)).find((value) => value !== undefined && value !== null && value !== "");
  const title = text(pick("title"));
  const url = text(pick("url"));
  const venue = text(pick("venue", "journal", "container-title", "booktitle", "publisher"));
  const doi = /10\.\d{4,9}\/\S+/
    .exec(text(pick("doi")) ?? (url?.includes("doi.org/") ? url : ""))?.[0]
    .replace(/[.,;]+$/, "")
    .toLowerCase();
  const arxiv =
    /^(\d{4}\.\d{4,5})/.exec(text(pick("arxiv", "eprint")) ?? "") ??
    /arxiv(?:\.org\/\w+\/|[.:])(\d{4}\.\d{4,5})/i.exec(`${url} ${doi} ${text(pick("number"))}`);
  const year = /\b(?:1[5-9]|20)\d\d\b/.exec(
    JSON.stringify(pick("year", "issued", "date", "published")) ?? "",
  );
  const authors = namesOf(pick("author", "authors", "editor"));
  const notes = JSON.stringify([pick("note"), pick("status"), pick("keyword", "keywords", "tags")]);

  const stated = text(pick("kind", "type"))?.toLowerCase() ?? "";
  let kind = KINDS.find(([name]) => name.test(stated))?.[1] ?? (doi ? "article" : undefined);
  if (PREPRINT_SERVER.test(`${venue} ${doi}`) || (arxiv && !venue && !doi)) kind = "preprint";
  else if (kind === "article" && /systematic review|meta-analysis/i.test(title ?? "")) kind = "review";
  const retracted =
    // The value is as often a date or a notice as it is `true`.
    !/^(?:false|no?|0|none|null|n\/a|-|)$/i.test(String(pick("retracted", "is_retracted") ?? "").trim()) ||
    /^\W*(?:retracted|withdrawn)(?: article)?\s?[:\]]/i.test(title ?? "") ||
    /(?<!not )\bretracted\b/i.test(notes);

  const found: Metadata = {
    title,
    authors: authors.length > 0 ? authors : undefined,
    year: year ? Number(year[0]) : undefined,
    doi,
    arxiv: arxiv?.[1],
    url,
    venue,
    kind,
    retracted: retracted || undefined,
  };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined));
}
