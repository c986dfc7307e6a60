import { indexTerms } from "../kb/passages.js";
import { mentions, overlap, type Query } from "../kb/query.js";
import { type Passage, type Statement, statementsOf } from "../kb/retrieve.js";
import type { FactScore } from "../types.js";
import type { Line } from "./excerpt.js";
import { isDirection } from "./polarity.js";
import { sameWords, tidy } from "./statements.js";
import type { Thing } from "./subject.js";
import { isOwnView, viewpointOf } from "./viewpoint.js";

/** What one document says about a claim. From `DECISIVE` up it counts as taking a side. */
export interface Evidence extends Pick<FactScore, "number" | "missing" | "wordsFound"> {
  /** The sentences that were weighed, the quote first. */
  lines: [Line, ...Line[]];
  support: number;
  against: number;
}

export const DECISIVE = 0.5;

/** A claim that is being judged. */
export interface Case {
  claim: Query;
  things: Thing[];
  /** Its sources were named, or there is only one, so they are not just the nearest of many. */
  isCited: boolean;
  /** The question that it answers, which says what matters in it. */
  question?: Query;
  /** The quote that it was made from, already found in the knowledge base. */
  basis?: string;
  /** It is that quote, at most with its subject named. */
  copied?: boolean;
}

const ABSENCE = /\b(?:deficien|insufficien|lack|loss of|without|deprivation|knockout)/i;

export function quotesBasis({ basis }: Case, statement: Statement): boolean {
  // A stray "." is part of any basis.
  return (
    basis !== undefined &&
    ((statement.terms.size > 0 && basis.includes(statement.text)) || statement.text.includes(basis))
  );
}

/** Full support, if the claim is one of the passages' own sentences. */
export function verbatim(trial: Case, passages: readonly Passage[]): Evidence | undefined {
  const { claim, copied, basis = "" } = trial;
  for (const passage of passages) {
    const same = statementsOf(passage).find((statement) => {
      const { text, terms } = statement;
      if (copied && passage.text.includes(basis) && quotesBasis(trial, statement)) return true;
      const isSame =
        overlap(claim, terms) > 0.9 && (sameWords(text, claim.text) || sameWords(tidy(text), claim.text));
      return (
        isSame && !/\?\W*$/.test(text) && (viewpointOf(statement, passage) !== "rejected" || !isOwnView(text))
      );
    });
    if (same) return { lines: [{ ...same, passage, meaning: null, relevance: 1 }], support: 1, against: 0 };
  }
  return undefined;
}

/** The terms that a line may take for granted: its document's title and its section. */
export function headingOf({ passage }: Line): Set<string> {
  return new Set(indexTerms(`${passage.source.title} ${passage.section ?? ""}`));
}

/** Whether the claim and a sentence both answer the whole of a question that is specific enough to disagree on. */
export function onSameIssue({ claim, question }: Case, statement: Statement): boolean {
  if (!question || question.concepts.filter((concept) => !concept.generic).length < 2) return false;
  const claimTerms = new Set(claim.concepts.map((concept) => concept.term));
  const answers = (terms: Set<string>): boolean =>
    question.concepts.every(
      (concept) => concept.generic || isDirection(concept.term) || mentions(terms, concept),
    );
  // "A lack of X harms" agrees with "X helps", however opposed the two sound.
  return answers(claimTerms) && answers(statement.terms) && !ABSENCE.test(`${claim.text} ${statement.text}`);
}

/** 0 at `from` and below, 1 at `to` and above, and a straight line between. */
export function ramp(value: number, from: number, to: number): number {
  return Math.min(1, Math.max(0, (value - from) / (to - from)));
}
