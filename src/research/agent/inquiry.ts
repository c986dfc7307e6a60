import type { Query } from "../kb/query.js";
import type { Passage } from "../kb/retrieve.js";
import type { Judged } from "../scoring/claim.js";
import type { Gap } from "../types.js";

export interface Finding extends Judged {
  text: string;
  basis?: string;
  /** The opposing view, where the knowledge base holds one. */
  counter?: Judged & { text: string };
}

export interface Search {
  query: Query;
  /** Terms that every passage must have. */
  required?: string[];
  /** How it is shown, and told from searches already made. */
  label: string;
}

/** All that is known so far about one question. */
export interface Inquiry {
  question: string;
  /** The question, which gains the knowledge base's own terms as they are learnt. */
  query: Query;
  /** What the Researcher runs next. Empty once the question is closed. */
  searches: Search[];
  tried: string[];
  findings: Finding[];
  read: Map<number, Passage>;
  /** The best that any search achieved, 0 to 1. */
  coverage: number;
  /** How many relevant sentences were seen, repeats included. */
  relevant: number;
  /** Whether the latest loop brought a new claim. */
  advanced: boolean;
  /** Undefined once it is answered. */
  gap?: Gap;
}

export function startInquiry(question: string, query: Query, searches: Search[]): Inquiry {
  const reason = "It was not searched to the end.";
  return {
    question,
    query,
    searches,
    tried: [],
    findings: [],
    read: new Map(),
    coverage: 0,
    relevant: 0,
    advanced: false,
    gap: {
      question,
      kind: "retrievable",
      reason,
      suggestions: ["Ask it again in an instruction of its own."],
    },
  };
}

/** The findings that some source bears out. */
export function answers({ findings }: Inquiry): Finding[] {
  return findings.filter(({ claim }) => claim.stance === "supported" || claim.stance === "disputed");
}
