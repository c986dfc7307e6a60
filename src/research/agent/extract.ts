import { containment, similarity } from "../../text/similarity.js";
import type { Kb } from "../kb/open.js";
import { indexTerms } from "../kb/passages.js";
import { type Concept, mentions, overlap, type Query } from "../kb/query.js";
import { type Passage, type Statement, statementsOf } from "../kb/retrieve.js";
import { cosine } from "../kb/vector-index.js";
import { coverageOf } from "../scoring/coverage.js";
import { ramp } from "../scoring/evidence.js";
import { numbersIn } from "../scoring/numbers.js";
import { clashOf, isDirection, polarityOf } from "../scoring/polarity.js";
import { isFinding, tidy } from "../scoring/statements.js";
import { isClaimWorthy, isWhole, leansBack } from "./claim-worthy.js";

export interface Candidate {
  text: string;
  doc: string;
  /** 0 to 1: how much of the question it answers. */
  relevance: number;
  /** Relevance, with a preference for findings and for the best passages. */
  merit: number;
}

const RELEVANT = 0.56;
const MAX_EMBEDDED = 60;
const WANTS_FIGURE = /^(?:how (?:many|much|long|large|big|often|old)|when|what (?:year|percent|share|size))/i;
const PROCEDURE =
  /^(?:METHODS?|MATERIALS|PATIENTS|SUBJECTS)\b|\b(?:recruited|enrolled|consisted of|(?:were|was) (?:adjusted|excluded|included|measured|assessed|collected|randomi[sz]ed|assigned|followed|analy[sz]ed)|(?:are|is) under ?way|future (?:\w+ )?research|we (?:have )?(?:address|review|discuss|examined|studied|analy[sz]ed|conducted|searched|performed)|this (?:review|article) (?:\w+s|will))\b/i;
const ASKS_HOW_DONE =
  /^(?:how (?:was|were|is|are|many)|who)\b|\b(?:method|design|procedure|sample|participant)/i;
const OTHERS_WORK = /related work|acknowledg|prior work/i;

const ASIDE = /^We (?:also|additionally|further|experiment|include|note)\b|\b[Ww]e (?:also )?release\b/;

/** The parts of a paper that sum it up. */
export function isMainSection(section: string | null): boolean {
  return /^(?:abstract|introduction|overview|summary|conclusions?)\b/i.test(section ?? "");
}

/** The same point again. Two sentences that differ in direction or in a figure are never that, however alike. */
export function repeats(a: string, b: string): boolean {
  if (a === b) return true;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const contained = containment(short, long) >= 0.9 && short.length > long.length / 2;
  if (similarity(a, b) < 0.8 && !contained) return false;
  const figures = (text: string): string => [...numbersIn(text)].sort().join();
  const [first, second] = [polarityOf(a), polarityOf(b)];
  return figures(a) === figures(b) && !clashOf(first, second).clashes && !clashOf(second, first).clashes;
}

/**
 * How much of a question a sentence answers. Its title and heading say what it is about, and the rest
 * of its passage counts for less. Naming the title's subject is not enough: it must add to that.
 */
function relevanceOf(question: Query, passage: Passage, { terms, text }: Statement): number {
  const title = new Set(indexTerms(passage.source.title));
  const section = new Set(indexTerms(passage.section ?? ""));
  const underFittingHeading = overlap(question, section) > 0 && passage.section !== passage.source.title;
  const credit = (concept: Concept): number => {
    if (mentions(terms, concept)) return 1;
    if (mentions(section, concept)) return 0.85;
    if (mentions(title, concept)) return /\b(?:we|our)\b/i.test(text) ? 0.95 : 0.65;
    if (!mentions(passage.around, concept)) return 0;
    return underFittingHeading && passage.page === null ? 0.85 : 0.35;
  };
  const found = question.concepts.reduce((sum, concept) => sum + concept.weight * credit(concept), 0);
  const focus = question.concepts.filter((concept) => !concept.generic && !mentions(title, concept));
  const addsToTitle = focus.length === 0 || focus.some((concept) => credit(concept) >= 0.85);
  // In a document on another subject, words that are merely near each other are a coincidence.
  const enough = overlap(question, title) >= 0.3 ? 0.35 : 0.85;
  const leavesOut = focus.some(
    (c) => c.frequency > 0 && c.weight > question.weight / 4 && !isDirection(c.term) && credit(c) < enough,
  );
  const saysSomething = ramp(overlap(question, terms, section, 2), 0, 0.2);
  return (found / (question.weight || 1)) * saysSomething * (addsToTitle && !leavesOut ? 1 : 0.65);
}

function candidateOf(
  question: Query,
  passage: Passage,
  statement: Statement,
  rank: number,
  leads: boolean,
): Candidate[] {
  const text = tidy(statement.text);
  if (!isWhole(statement.text, passage.page !== null) || !isClaimWorthy(text, statement.text)) return [];
  const dependent = leansBack(text);
  if (dependent && (overlap(question, statement.terms) < 0.75 || passage.page !== null)) return [];
  // A passage that stands out for the question may answer it over several sentences.
  const shared = leads && overlap(question, statement.terms) >= 0.3 ? RELEVANT : 0;
  const relevance = Math.max(shared, relevanceOf(question, passage, statement));
  const title = new Set(indexTerms(passage.source.title));
  const preferences: [boolean, number][] = [
    [isFinding(statement.text), 0.08],
    [WANTS_FIGURE.test(question.text) && numbersIn(text).size > 0, 0.15],
    [isMainSection(passage.section), 0.08],
    [OTHERS_WORK.test(passage.section ?? ""), -0.15],
    [ASIDE.test(text), -0.15],
    [dependent, -0.15],
    [PROCEDURE.test(statement.text) && !ASKS_HOW_DONE.test(question.text), -0.35],
    // A long list mentions much and says little of any one item.
    [text.split(",").length > 6 || statement.terms.size > 30, -0.2],
  ];
  const bonus = preferences.reduce((sum, [applies, worth]) => sum + (applies ? worth : 0), 0);
  return [
    {
      text,
      doc: passage.source.doc,
      relevance,
      merit: relevance + bonus + 0.4 * rank + 0.25 * overlap(question, title),
    },
  ];
}

/** The sentences that answer a question, best first. At level 2 their meaning counts as well as their words. */
export async function candidatesIn(
  kb: Kb,
  question: Query,
  passages: readonly Passage[],
): Promise<Candidate[]> {
  const top = Math.max(...passages.map((passage) => passage.score), 1e-9);
  const [first] = passages;
  const leader =
    first &&
    overlap(question, first.around) >= 0.6 &&
    coverageOf(question, passages) >= 0.3 &&
    question.concepts.length > 4
      ? first
      : undefined;
  const all = passages
    .flatMap((passage) =>
      statementsOf(passage).flatMap((statement) =>
        candidateOf(question, passage, statement, passage.score / top, passage === leader),
      ),
    )
    .sort((a, b) => b.merit - a.merit);
  const embedder = kb.context.local?.embedder;
  if (!embedder || !question.vector) return all.filter((candidate) => candidate.relevance >= RELEVANT);
  const weighed: Candidate[] = [];
  for (const candidate of all.slice(0, MAX_EMBEDDED)) {
    kb.context.signal?.throwIfAborted();
    const meaning = cosine(question.vector, await embedder.embed(candidate.text));
    const relevance = Math.max(
      meaning >= 0.2 ? candidate.relevance : 0,
      ramp(meaning, 0.1, 0.9),
      (candidate.relevance + meaning * 1.4) / 2,
    );
    if (relevance >= RELEVANT)
      weighed.push({ ...candidate, relevance, merit: candidate.merit + 0.6 * meaning });
  }
  return weighed.sort((a, b) => b.merit - a.merit);
}

/** Up to `limit` candidates that say different things, none much weaker than the best, spread over the sources. */
export function choose(
  candidates: readonly Candidate[],
  known: readonly string[],
  limit: number,
): Candidate[] {
  const floor = (candidates[0]?.merit ?? 0) - 0.35;
  const chosen: Candidate[] = [];
  let left = candidates.filter(
    ({ text, merit }) => merit >= floor && !known.some((other) => repeats(text, other)),
  );
  const worth = (candidate: Candidate): number =>
    candidate.merit -
    0.04 * chosen.filter(({ doc }) => doc === candidate.doc).length -
    0.25 * Math.max(0, ...chosen.map(({ text }) => similarity(text, candidate.text)));
  while (chosen.length < limit && left.length > 0) {
    const next = left.reduce((best, candidate) => (worth(candidate) > worth(best) ? candidate : best));
    chosen.push(next);
    left = left.filter(({ text }) => !repeats(text, next.text));
  }
  return chosen;
}
