import type { Cell } from "../documents/table.js";
import { indexTerms, isTable } from "../kb/passages.js";
import { type Concept, mentions, overlap, type Query } from "../kb/query.js";
import { type Passage, type Statement, statementsOf } from "../kb/retrieve.js";
import { isAim, isFinding, tidy } from "../scoring/statements.js";
import { type Asked, countsWanted, holdsWanted } from "./asked.js";
import { isAssertion, isMainSection, isOthersWork } from "./sentence-kinds.js";

/** A sentence or a table's cell that may answer a question. */
export interface Candidate {
  passage: Passage;
  statement: Statement;
  /** Orders the candidates of one search. */
  merit: number;
  /** 0 to 1: that it answers the question, and is not just on its subject. */
  confidence: number;
  /** The words in it that answer, where a reader has marked them. */
  phrase?: string;
  cell?: Cell;
}

/** What words alone can tell of a sentence. */
export interface WordMatch extends Candidate {
  /** 0 to 1: how much of the question it speaks to, with its heading, title and passage. */
  covered: number;
  /** Whether it has the kind of thing asked for, and is about everything that the question names. */
  fits: boolean;
  /** Whether a number in it stands by what the question counts, if it counts anything. */
  counts: boolean;
  /** Its merit apart from its own words: its shape, and how well its passage matches. */
  form: number;
}

export interface Trial {
  asked: Asked;
  /** The share of the question's weight that is in words which no document has. */
  absent: number;
  signal?: AbortSignal;
}

export function sigmoid(odds: number): number {
  return 1 / (1 + Math.exp(-odds));
}

export function byMerit(a: Candidate, b: Candidate): number {
  return b.merit - a.merit;
}

/** 0 to 1: scales a confidence, so that one far behind the first is not shown as a second answer. */
export function behind(first: Candidate, { merit }: Candidate): number {
  return Math.min(1, Math.exp((merit - first.merit + 1) / 2));
}

/** A title and a heading say what a sentence is about, and the rest of its passage counts for less. */
function coverage(query: Query, passage: Passage, { terms, text }: Statement): number {
  const title = new Set(indexTerms(passage.source.title));
  const section = new Set(indexTerms(passage.section ?? ""));
  const credit = (concept: Concept): number => {
    if (mentions(terms, concept)) return 1;
    if (mentions(section, concept)) return 0.8;
    if (mentions(title, concept)) return /\b(?:we|our)\b/i.test(text) ? 0.95 : 0.65;
    return mentions(passage.around, concept) ? 0.35 : 0;
  };
  return (
    query.concepts.reduce((sum, concept) => sum + concept.weight * credit(concept), 0) / (query.weight || 1)
  );
}

/** How much a sentence looks like an answer, whatever its subject: it names, lists or explains, and is its author's own. */
function shapeOf(
  { wanted }: Asked,
  { passage, statement: { text } }: Pick<Candidate, "passage" | "statement">,
): number {
  const others = isOthersWork(passage.section) ? -1 : 0;
  if (wanted === "statement")
    return others + (isFinding(text) ? 0.6 : 0) + (isMainSection(passage.section) ? 0.3 : 0);
  const names = text.slice(1).match(/\b\p{Lu}\p{L}+\b/gu)?.length ?? 0;
  const lists = /:|, [^,]*, .*\b(?:and|or)\b/.test(text);
  return (
    others +
    0.8 * Math.log(Math.min(45, text.split(" ").length) / 25) +
    0.6 * Math.log(1 + Math.min(4, names)) +
    (lists ? 0.6 : 0)
  );
}

function match(asked: Asked, query: Query, passage: Passage, statement: Statement, best: number): WordMatch {
  const text = tidy(statement.text);
  const covered = coverage(query, passage, statement);
  const names = indexTerms(asked.names.join(" "));
  // "OpenIE" is also written "Open IE".
  const letters =
    names.length > 0 ? passage.text.toLowerCase().replace(/(?<=\p{L})[ -](?=\p{L}{1,3}\b)/gu, "") : "";
  const named = query.concepts.every(
    (concept) =>
      !names.includes(concept.term) ||
      mentions(passage.around, concept) ||
      (concept.word.length > 4 && letters.includes(concept.word)),
  );
  const holds = holdsWanted(asked, text);
  const counts = countsWanted(asked, text);
  const asks = new Set(query.concepts.map(({ term }) => term));
  const echoes = asked.wanted !== "statement" && [...statement.terms].every((term) => asks.has(term));
  const own = overlap(query, statement.terms);
  const fits = named && (holds || asked.wanted === "reason") && !echoes;
  const leavesOut = query.concepts.some((concept) => !concept.generic && !mentions(passage.around, concept));
  const odds = -6 + 7 * covered + 2 * own - (fits ? 0 : 4) - (holds ? 0 : 1) - (counts ? 0 : 3);
  const [shape, place] = [shapeOf(asked, { passage, statement }), (2 * passage.score) / best];
  return {
    passage,
    statement,
    covered,
    fits,
    counts,
    form: shape + place,
    confidence: sigmoid(odds - (leavesOut ? 2 : 0)),
    merit: odds / 2 + shape / 2 + place,
  };
}

/** The passages' sentences as words alone rank them, best first. */
export function matchWords(asked: Asked, query: Query, passages: readonly Passage[]): WordMatch[] {
  const best = Math.max(1e-9, ...passages.map(({ score }) => score));
  return passages
    .filter((passage) => !isTable(passage))
    .flatMap((passage) =>
      statementsOf(passage)
        .filter(({ text }) => isAssertion(text) && !(asked.wanted === "statement" && isAim(text)))
        .map((statement) => match(asked, query, passage, statement, best)),
    )
    .sort(byMerit);
}
