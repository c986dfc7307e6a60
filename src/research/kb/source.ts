import { basename, isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { readRow, wholeRows } from "../../platform/store/rows.js";
import type { DocumentKind, Metadata } from "../documents/document.js";
import { shortCitation, workKeys } from "../documents/work.js";
import { clip } from "../wording.js";
import type { DocumentRow } from "./store.js";

/** A document as a witness: who it is, and how far to trust it. */
export interface Source {
  doc: string;
  file: string;
  title: string;
  label: string;
  reference: string;
  kind: string;
  language: string;
  /** 0 to 1. At 0 nothing that it says counts for or against a claim. */
  strength: number;
  metadata: Metadata;
  retracted: boolean;
  /** Sources that share any of these are versions of one work. */
  works: string[];
  /** Differs whenever a claim that cites this source has to be scored again. */
  version: string;
}

const BY_KIND: Readonly<Record<DocumentKind | "unknown", number>> = {
  review: 0.9,
  article: 0.8,
  "conference-paper": 0.8,
  book: 0.8,
  thesis: 0.7,
  report: 0.7,
  unknown: 0.7,
  preprint: 0.65,
  note: 0.6,
  web: 0.45,
};

function kindOf({ kind, doi, arxiv }: Metadata, file: string): keyof typeof BY_KIND {
  if (kind) return kind;
  if (arxiv && !doi) return "preprint";
  if (doi) return "article";
  if (/\.x?html?$/i.test(file)) return "web";
  return /\.(?:pdf|jsonl|ndjson|gz)$/i.test(file) ? "unknown" : "note";
}

/** Retraction outranks the user's rating, which outranks everything else. */
function sourceStrength(metadata: Metadata, file: string, rating: number | null): number {
  if (metadata.retracted) return 0;
  if (rating !== null) return rating / 5;
  const traceable = metadata.authors?.length && metadata.year ? 0.03 : 0;
  return BY_KIND[kindOf(metadata, file)] + traceable + (metadata.doi ? 0.02 : 0);
}

function referenceOf({ authors = [], year, venue, doi, url }: Metadata, title: string, doc: string): string {
  const names = authors.length > 6 ? `${authors.slice(0, 6).join("; ")} et al.` : authors.join("; ");
  const parts = [`${names}${year ? ` (${year})` : ""}`.trim(), title, venue].filter(Boolean);
  const where = doi ? `https://doi.org/${doi}` : (url ?? basename(doc));
  return [...parts.map((part) => part?.replace(/\.$/, "")), where].join(". ");
}

/** An address that opens a source, and a PDF at the page. Null for an upload or a record that has no address of its own. */
export function linkTo({ doc, file, metadata: { doi, url } }: Source, page: number | null): string | null {
  if (doc === file && isAbsolute(file)) return `${pathToFileURL(doc).href}${page ? `#page=${page}` : ""}`;
  return doi ? `https://doi.org/${encodeURI(doi)}` : url && /^https?:\/\//i.test(url) ? url : null;
}

function metadataOf(row: Omit<DocumentRow, "id">): Metadata {
  const metadata: Metadata = JSON.parse(row.catalogued ?? row.metadata);
  for (const [field, value] of Object.entries(JSON.parse(row.corrected ?? "{}")))
    Object.assign(metadata, { [field]: value ?? undefined });
  return metadata;
}

export function sourceOf(row: Omit<DocumentRow, "id">): Source {
  // A document whose metadata is damaged can still be searched.
  const [metadata = {}] = wholeRows([row], () =>
    readRow(`The metadata of ${row.doc}`, () => metadataOf(row)),
  );
  const title = metadata.title ?? basename(row.doc);
  const strength = sourceStrength(metadata, row.file, row.rating);
  const reference = referenceOf(metadata, title, row.doc);
  return {
    doc: row.doc,
    file: row.file,
    title,
    label: shortCitation(metadata) ?? clip(title.replace(/\.$/, ""), 10),
    reference,
    kind: kindOf(metadata, row.file),
    language: row.language,
    strength,
    metadata,
    retracted: metadata.retracted === true,
    works: [`doc:${row.doc}`, `text:${row.hash}`, ...workKeys(metadata)],
    version: `${row.hash} ${strength} ${reference}`,
  };
}
