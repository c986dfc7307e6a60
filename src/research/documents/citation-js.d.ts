declare module "@citation-js/plugin-bibtex/lib/input/file.js" {
  export interface BibEntry {
    type: string;
    label: string;
    /** As written, LaTeX and all. */
    properties: Record<string, string | number>;
  }
  export function parse(text: string): BibEntry[];
}

declare module "@citation-js/plugin-bibtex/lib/input/entries.js" {
  import type { BibEntry } from "@citation-js/plugin-bibtex/lib/input/file.js";
  /** CSL items. */
  export function parse(entries: BibEntry[]): Record<string, unknown>[];
}
