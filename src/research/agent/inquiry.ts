import type { Side } from "../answer/comparison.js";
import type { Draft } from "../answer/draft.js";
import type { Query } from "../kb/query.js";
import type { Passage } from "../kb/retrieve.js";
import type { Judged } from "../scoring/claim.js";
import type { Gap } from "../types.js";

export interface Question {
  kind: "question" | "overview" | "comparison";
  /** As it is shown. */
  text: string;
  /** What is searched for: the text without the words that name documents. Empty for an overview of them all. */
  asks: string;
  /** The documents that it is kept to. */
  docs?: string[];
  /** Says what it named that is not in the knowledge base. */
  absent?: string;
  sides?: Side[];
  points?: string[];
  /** It wants what the map does not have yet, perhaps `under` a node. */
  deeper?: boolean;
  under?: string;
}

export interface Finding extends Draft, Judged {
  /** The opposing view, where the knowledge base holds one. */
  counter?: Judged & Pick<Draft, "text" | "basis" | "copied">;
}

export interface Search {
  query: Query;
  /** Terms that every passage must have. */
  required?: string[];
  /** How it is shown, and told from searches already made. */
  label: string;
  /** It is one of so many parts of the question, and is answered by itself. */
  slices?: number;
}

/** All that is known so far about one question. */
export interface Inquiry extends Question {
  /** Gains the knowledge base's own terms as they are learnt. */
  query: Query;
  /** What the Researcher runs next. Empty once the question is closed. */
  searches: Search[];
  tried: Search[];
  findings: Finding[];
  /** The sentences that the map has already, which a deeper look passes over. */
  known: string[];
  read: Map<number, Passage>;
  /** Where the best of what does not answer it stands. */
  nearest?: Passage;
  /** Whether several passages made one and the same point. */
  repeated: boolean;
  /** Whether the latest loop brought a new claim. */
  advanced: boolean;
  /** Undefined once it is answered. */
  gap?: Gap;
}

export function startInquiry(question: Question, query: Query, searches: Search[], known: string[]): Inquiry {
  return {
    ...question,
    query,
    searches,
    tried: [],
    findings: [],
    known,
    read: new Map(),
    repeated: false,
    advanced: false,
    gap: {
      question: question.text,
      kind: "retrievable",
      reason: "It was not searched to the end.",
      suggestions: ["Ask it again in an instruction of its own."],
    },
  };
}
