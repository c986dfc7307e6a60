import type { Cell } from "../documents/table.js";
import type { Candidate } from "./candidates.js";
import { standalone } from "./standalone.js";

/** How a claim takes part in an answer. */
export interface Part {
  /** 0 to 1: that it answers the question. */
  confidence: number;
  phrase?: string;
  cell?: Cell;
  /** An overview's theme, or a comparison's row. */
  point?: string;
  /** A comparison's column. */
  side?: string;
  /** The part of the question that it answers, when that is not the whole. */
  slice?: string;
}

/** A claim that is yet to be scored. */
export interface Draft extends Part {
  text: string;
  /** The sentence that it rests on, word for word from a passage. Absent when a model's quote was in none. */
  basis?: string;
  /** It is the basis itself, reworded only to name its subject. */
  copied?: boolean;
  /** Of a claim that a model wrote: its basis, as a claim. */
  source?: Draft;
}

export function draftOf(candidate: Candidate, place: Pick<Part, "point" | "side"> = {}): Draft {
  const { confidence, phrase, cell, statement } = candidate;
  return {
    text: standalone(candidate),
    basis: statement.text,
    copied: true,
    confidence,
    phrase,
    cell,
    ...place,
  };
}
