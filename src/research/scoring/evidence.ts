import { mentions, overlap, type Query } from "../kb/query.js";
import { type Passage, type Statement, statementsOf } from "../kb/retrieve.js";
import { missingNumbers } from "./numbers.js";
import { isDirection } from "./polarity.js";
import { isAim, isFinding, sameWords, tidy } from "./statements.js";

/** What one passage says about a claim. From `DECISIVE` up it counts as taking a side. */
export interface Evidence {
  passage: Passage;
  /** The sentences that were weighed, the quote first. */
  statements: Statement[];
  support: number;
  against: number;
}

export const DECISIVE = 0.5;

/** A claim that is being judged. */
export interface Case {
  claim: Query;
  /** The question that it answers, which says what matters in it. */
  question?: Query;
  /** The quote that a language model gave for it, already found in the knowledge base. */
  basis?: string;
}

const WEIGHED = 3;
const ABSENCE = /\b(?:deficien|insufficien|lack|loss of|without|deprivation|knockout)/i;

export function quotesBasis({ basis }: Case, statement: Statement): boolean {
  return basis !== undefined && (basis.includes(statement.text) || statement.text.includes(basis));
}

/** The sentences of a passage that bear most on a claim, best first. */
export function statementsFor(trial: Case, passage: Passage): Statement[] {
  const rank = (statement: Statement): number =>
    overlap(trial.claim, statement.terms) * (isFinding(statement.text) ? 1.15 : 1) +
    (quotesBasis(trial, statement) ? 1 : 0);
  return statementsOf(passage)
    .filter((statement) => !isAim(statement.text))
    .map((statement) => ({ statement, rank: rank(statement) }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, WEIGHED)
    .map(({ statement }) => statement);
}

/** Full support, if the claim is one of the passage's own sentences. */
export function verbatim({ claim }: Case, passage: Passage): Evidence | undefined {
  const same = statementsOf(passage).find(
    ({ text, terms }) =>
      overlap(claim, terms) > 0.9 &&
      !/\?\W*$/.test(text) &&
      (sameWords(text, claim.text) || sameWords(tidy(text), claim.text)),
  );
  return same && { passage, statements: [same], support: 1, against: 0 };
}

/** A passage never supports a number that it lacks, whatever a model makes of it. */
export function lacksNumbers({ claim }: Case, passage: Passage): boolean {
  return missingNumbers(claim.text, `${passage.source.label} ${passage.heading}\n${passage.text}`).length > 0;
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
