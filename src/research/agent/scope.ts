import { basename } from "node:path";
import { CredenceError } from "../../platform/errors.js";
import { words } from "../../text/similarity.js";
import type { Metadata } from "../documents/document.js";
import type { Kb } from "../kb/open.js";
import { listSources } from "../kb/references.js";
import { quoted } from "../wording.js";

/** Each list keeps the documents that match any of its items. */
export interface Filters {
  /** Paths, file names, ids or words of a title. */
  docs?: readonly string[];
  /** Family names. */
  authors?: readonly string[];
  /** `2020`, `2018-2020`, `2020-` or `-2019`. */
  years?: string;
}

export interface Listed extends Metadata {
  doc: string;
}

/** A text without the words that name documents, and the documents that they name. */
export interface Scoped {
  text: string;
  docs?: string[];
  /** Says what was named and is not there. */
  absent?: string;
}

export async function listAll({ context, name }: Kb): Promise<Listed[]> {
  return (await listSources(context, { kb: name })).map(({ doc, metadata }) => ({ ...metadata, doc }));
}

function hasWords(text: string | undefined, part: string): boolean {
  return ` ${words(text ?? "").join(" ")} `.includes(` ${words(part).join(" ")} `);
}

function isBy({ authors = [] }: Listed, name: string): boolean {
  return authors.some((author) => hasWords(author.split(",")[0], name));
}

export function named(all: readonly Listed[], name: string): Listed[] {
  const files = all.filter(
    ({ doc }) => doc === name || doc.toLowerCase().endsWith(`/${name.toLowerCase().replace(/^\.\//, "")}`),
  );
  const isStem = ({ doc }: Listed): boolean => basename(doc).replace(/\.\w+$/, "") === name;
  return files.length > 0 ? files : all.filter((each) => hasWords(each.title, name) || isStem(each));
}

function between(all: readonly Listed[], from = 0, to = 9999): Listed[] {
  return all.filter(({ year }) => year !== undefined && year >= from && year <= to);
}

/** The documents that pass, and words for that. Throws if none does. */
export function filtered(
  all: readonly Listed[],
  { docs = [], authors = [], years }: Filters,
): { kept: Listed[]; label: string } {
  const label = [
    docs.length > 0 && `in ${docs.map((doc) => basename(doc)).join(" or ")}`,
    authors.length > 0 && `by ${authors.join(" or ")}`,
    years && `of ${years}`,
  ]
    .filter(Boolean)
    .join(", ");
  const refuse = (what: string): never => {
    throw new CredenceError(
      "not-found",
      `The knowledge base has no document ${what}. \`credence kb list\` shows them.`,
    );
  };
  const each = docs.map((name) => ({ name, found: named(all, name) }));
  for (const { name, found } of each) if (found.length === 0) refuse(quoted(name));
  let kept = docs.length > 0 ? [...new Set(each.flatMap(({ found }) => found))] : [...all];
  if (authors.length > 0)
    kept = kept.filter((one) => authors.some((name) => isBy(one, name.replace(/ et al\.?$/, ""))));
  if (years !== undefined) {
    const [, from, dash, to] = /^(\d{4})?(-|\.\.)?(\d{4})?$/.exec(years.trim()) ?? [];
    if (!from && !to)
      throw new CredenceError(
        "bad-input",
        `"${years}" names no years. Write 2020, 2018-2020, 2020- or -2019.`,
      );
    kept = between(kept, Number(from ?? 0), Number(to ?? (dash ? 9999 : from)));
  }
  return kept.length > 0 || label === "" ? { kept, label } : refuse(label);
}

const WORKS = "(?:papers?|stud(?:y|ies)|articles?|documents?|sources|works?|reports?|notes|publications)";
const ONLY = `(?:\\b(?:[Aa]ccording to|[Ii]n|[Ff]rom|[Bb]y|[Uu]sing|[Ww]ithin|[Bb]ased on) )?(?:only )?(?:\\b(?:[Tt]he|my) )?`;
const NAME = "(?!(?:In|From|By|What|Does|Did|Do|The|Since|Before|After|Compare)\\b)\\p{Lu}[\\p{L}-]+";
const YEAR = "(?:19|20)\\d\\d";
const pattern = (source: string): RegExp => new RegExp(`(?<lead>${ONLY})(?:${source}),?`, "gu");

/** Gives the documents meant, or undefined if the words turn out to name none and are part of the question. */
type Resolve = (all: readonly Listed[], found: Record<string, string | undefined>) => Listed[] | undefined;

function ifAny(found: Listed[]): Listed[] | undefined {
  return found.length > 0 ? found : undefined;
}

function byAuthor(all: readonly Listed[], { name = "", year }: Record<string, string | undefined>): Listed[] {
  const theirs = all.filter(
    (each) => isBy(each, name) && (!year || !each.year || each.year === Number(year)),
  );
  return ifAny(theirs.filter(({ authors }) => hasWords(authors?.[0], name))) ?? theirs;
}

const MENTIONS: readonly (readonly [RegExp, Resolve])[] = [
  [
    pattern(
      `\\b${WORKS} (?:published |written )?(?<how>from|since|after|before|until|in|of|between) (?<from>${YEAR})(?:(?: to | and |[-–])(?<to>${YEAR})|(?<on> on(?:wards?)?(?=[,.?]|$)| or later))?`,
    ),
    (all, { how, from, to, on }) => {
      const year = Number(from);
      if (how === "before" || how === "until") return between(all, 0, how === "before" ? year - 1 : year);
      return between(
        all,
        how === "after" ? year + 1 : year,
        to ? Number(to) : how === "since" || how === "after" || on ? 9999 : year,
      );
    },
  ],
  [
    pattern(
      `(?:${WORKS} by )?\\b(?<name>${NAME}) et\\.? al\\b\\.?(?:,? \\(?(?<year>${YEAR})\\)?)?(?:['’]s(?: ${WORKS})?)?`,
    ),
    byAuthor,
  ],
  [
    pattern(`\\b(?<name>${NAME})(?: (?:and|&) ${NAME})? \\(?(?<year>${YEAR})\\)?`),
    (all, found) => ifAny(byAuthor(all, found)),
  ],
  [
    pattern(
      `(?<=\\b(?:[Aa]ccording to|does|did|do) (?:\\p{Lu}\\p{Ll}+ )?)(?<name>${NAME})(?=[,?]|$| (?:say|find|report|argue|think|write|claim|conclude))`,
    ),
    (all, found) => ifAny(byAuthor(all, found)),
  ],
  [
    pattern(`${WORKS} by (?:${NAME} )?(?<name>${NAME})`),
    (all, { name = "" }) => all.filter((each) => isBy(each, name)),
  ],
  [pattern(`\\b(?<name>${NAME})['’]s ${WORKS}`), (all, found) => ifAny(byAuthor(all, found))],
  [
    pattern(`(?<![\\w./-])(?<name>[\\w./-]{1,200}\\.(?:pdf|md|txt|html?|docx|tex))\\b`),
    (all, { name = "" }) => ifAny(named(all, name)),
  ],
  [
    pattern(`(?<=\\b(?:[Ii]n|[Ff]rom|[Aa]ccording to|does) )["“](?<name>[^"”]{3,200})["”]`),
    (all, { name = "" }) => ifAny(named(all, name)),
  ],
  [
    pattern(
      `(?<=\\b[Tt]he )(?<name>\\p{Lu}[\\p{L}\\d-]+(?: \\p{Lu}[\\p{L}\\d-]+){0,4}) (?:paper|article|report|document)\\b`,
    ),
    (all, { name = "" }) => ifAny(named(all, name)),
  ],
];

/** Whether a text may name documents at all. Listing them is slow in a large knowledge base. */
export function mayNameDocuments(text: string): boolean {
  return MENTIONS.some(([form]) => text.search(form) !== -1);
}

/** Reads "according to Lo et al.", "in notes.md", "papers since 2020" and their like. Years narrow, and names add up. */
export function scopeIn(original: string, all: readonly Listed[]): Scoped {
  let text = original;
  let among = all;
  let meant: Listed[] | undefined;
  let absent: string | undefined;
  MENTIONS.forEach(([form, resolve], index) => {
    text = text.replace(form, (whole: string, ...rest: unknown[]) => {
      const groups = rest.at(-1) as Record<string, string | undefined>;
      const found = resolve(among, groups);
      if (!found) return whole;
      if (found.length === 0)
        absent = `The knowledge base has nothing that matches ${quoted(whole.slice(groups.lead?.length).replace(/,$/, ""))}.`;
      if (index === 0) among = found;
      else meant = [...(meant ?? []), ...found];
      const isAside = /^(?!the |my |only )\w/i.test(groups.lead ?? "");
      return isAside ? "" : /['’]s,?$/.test(whole) ? "their" : "they";
    });
  });
  const docs = (meant ?? (among === all ? undefined : among))?.map(({ doc }) => doc);
  const rest = text
    .replace(/\b(?:according to|in|from) they\b,?/gi, "")
    .replace(/\bthey and they\b/, "they")
    .replace(/\bdoes they\b/, "do they");
  return {
    text: rest
      .replace(/\s+/g, " ")
      .replace(/ (?=[?,])/g, "")
      .replace(/,\?$/, "?")
      .trim(),
    docs,
    absent,
  };
}
