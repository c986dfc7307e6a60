export const DOCUMENT_KINDS = [
  "review",
  "article",
  "conference-paper",
  "book",
  "thesis",
  "report",
  "preprint",
  "web",
  "note",
] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

/** What is known about a work. Anything may be absent. */
export interface Metadata {
  title?: string;
  /** Family name first where it is known: `Lo, Kyle`. */
  authors?: string[];
  year?: number;
  /** Lower case, without a resolver's address. */
  doi?: string;
  /** Without its version. */
  arxiv?: string;
  url?: string;
  venue?: string;
  kind?: DocumentKind;
  retracted?: boolean;
  /** What a bibliography calls it. */
  key?: string;
}

/** A paragraph, list item or table cell. Headings, code and reference lists are not blocks. */
export interface Block {
  text: string;
  /** From 1, in documents that have pages. The page on which the block begins. */
  page?: number;
  /** The nearest heading above. */
  section?: string;
  /** Set for a cell, whose text names its row and column too. */
  table?: { caption?: string };
}

export interface Document {
  /** The line's own id in a JSON Lines corpus. Any other document goes by its path. */
  id?: string;
  metadata: Metadata;
  blocks: Block[];
}

/** Readers never drop anything in silence. `reason` names what was lost and how to mend it. */
export type ReadResult = { document: Document } | { problem: { reason: string; pages?: number[] } };

export interface ReadOptions {
  signal?: AbortSignal;
  /** For a step that takes seconds. */
  onProgress?: (message: string) => void;
}

/** Yields nothing but results. It may throw; `readDocuments` turns that into a problem. */
export type DocumentReader = (path: string, options: ReadOptions) => AsyncGenerator<ReadResult>;
