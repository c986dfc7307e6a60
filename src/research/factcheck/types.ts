import type { Paragraph } from "../documents/paragraph.js";
import type { ClaimScore, Level } from "../types.js";
import type { Verdict } from "./verdicts.js";

export interface Draft {
  paragraphs: Paragraph[];
  /** The files that it names, relative to itself. */
  bibliographies: string[];
  warnings: string[];
}

/** A source as a sentence names it. */
export interface Cited {
  /** Such as `@lo2020`, `[4]` or a link's address. */
  name: string;
  /** The documents that it stands for. Empty if the knowledge base has none. */
  docs: string[];
}

export interface CheckedSentence extends ClaimScore {
  text: string;
  verdict: Verdict;
  cites: Cited[];
}

export interface DraftClaim extends CheckedSentence {
  /** From 1. In a Word file, the number of the paragraph. */
  line: number;
  /** Where `text` stands in `paragraphs`. */
  place: { paragraph: number; start: number; end: number };
}

export interface FactCheck {
  file: string;
  kb: string;
  level: Level;
  /** The sentences that state something, in order. */
  claims: DraftClaim[];
  /** How many of them need a look. */
  flagged: number;
  /** How many more were not reached, because the check was cancelled. */
  unchecked: number;
  /** The draft's text without its markup, to show the claims in. */
  paragraphs: Pick<Paragraph, "role" | "text">[];
  warnings: string[];
}
