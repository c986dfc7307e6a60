import { splitSentences } from "../../text/sentences.js";
import type { Kb } from "./open.js";
import { indexTerms, type PassageText, searchedText } from "./passages.js";
import type { Concept, Query } from "./query.js";
import { type Source, sourceOf } from "./source.js";
import { type DocumentRow, inPages, placeholders } from "./store.js";

export interface Passage extends PassageText {
  id: number;
  source: Source;
  /** The terms of the passage and of its document's title: what a sentence in it may take for granted. */
  around: Set<string>;
  /** BM25 as a share of the query's weight: about 1 when each term occurs once. */
  lexical: number;
  /** The cosine with the query. Null at level 1. */
  semantic: number | null;
  score: number;
}

export interface Statement {
  text: string;
  start: number;
  end: number;
  terms: Set<string>;
}

const K1 = 1.2;
const B = 0.75;
const PHRASING_WEIGHT = 0.15;
const SEMANTIC_WEIGHT = 1.75;
const NEAR = 3;

function occurrences(concept: Concept, count: (term: string) => number): number {
  return concept.variants.reduce(
    (sum, variant) => sum + Math.min(...variant.map(count)),
    count(concept.term),
  );
}

/** The share of the query's neighbouring terms that are neighbours here too. */
function phrasing(query: Query, terms: readonly string[]): number {
  const order = new Map(query.concepts.map((concept, index) => [concept.term, index]));
  const lastSeen: number[] = [];
  const joined = new Set<number>();
  terms.forEach((term, position) => {
    const index = order.get(term);
    if (index === undefined) return;
    if (position - (lastSeen[index - 1] ?? -Infinity) <= NEAR) joined.add(index - 1);
    if (position - (lastSeen[index + 1] ?? -Infinity) <= NEAR) joined.add(index);
    lastSeen[index] = position;
  });
  return joined.size / Math.max(1, order.size - 1);
}

type Row = PassageText & DocumentRow;

function scored(kb: Kb, query: Query, row: Row, semantic: number | null): Passage {
  const terms = indexTerms(searchedText(row));
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const source = sourceOf(row);
  const title = new Set(indexTerms(source.title));
  const heading = new Set(indexTerms(row.heading));
  // A paper is about its title on every page, even where it says "our model", so those words single out no passage.
  const count = (term: string): number =>
    title.has(term) && !heading.has(term) ? 2 : (counts.get(term) ?? 0) + (heading.has(term) ? 1 : 0);
  const damping = K1 * (1 - B + (B * terms.length) / kb.averageSize);
  let bm25 = 0;
  for (const concept of query.concepts) {
    const times = occurrences(concept, count);
    bm25 += (concept.weight * times * (K1 + 1)) / (times + damping);
  }
  const lexical = bm25 / (query.weight || 1);

  const around = new Set([...counts.keys(), ...title]);
  const { id, page, section, text } = row;
  const score = lexical + PHRASING_WEIGHT * phrasing(query, terms) + SEMANTIC_WEIGHT * (semantic ?? 0);
  return { id, page, section, heading: row.heading, text, source, around, lexical, semantic, score };
}

/** The ids of the named documents' passages, each document's in order. */
export async function passageIds({ context, id }: Kb, docs: readonly string[]): Promise<number[]> {
  const found: number[][] = [];
  for (const page of inPages(docs)) {
    const rows = await context.db.all<{ id: number }>(
      `SELECT p.id FROM kb_documents d JOIN kb_passages p ON p.kb = d.kb AND p.document = d.id
       WHERE d.kb = ? AND d.doc IN (${placeholders(page)}) ORDER BY p.id`,
      [id, ...page],
    );
    found.push(rows.map((row) => row.id));
  }
  return found.flat();
}

/** These passages, in no order, scored for the query. `cosines` has their likeness in meaning. */
export async function loadPassages(
  kb: Kb,
  query: Query,
  all: readonly number[],
  cosines?: ReadonlyMap<number, number>,
): Promise<Passage[]> {
  const passages: Passage[] = [];
  for (const ids of inPages(all)) {
    const rows = await kb.context.db.all<Row>(
      `SELECT p.id, page, section, heading, text, doc, file, hash, metadata, catalogued, corrected, language, rating
       FROM kb_passages p JOIN kb_documents d ON d.id = p.document WHERE p.id IN (${placeholders(ids)})`,
      ids,
    );
    for (const row of rows)
      passages.push(scored(kb, query, row, cosines ? (cosines.get(row.id) ?? 0) : null));
  }
  return passages;
}

/**
 * The best passages for a query, best first, from `docs` alone if given. The store's indexes propose
 * `pool` candidates each, and one formula ranks them, so the order is the same on every database.
 */
export async function retrieve(
  kb: Kb,
  query: Query,
  pool = 40,
  required: readonly string[] = [],
  docs?: readonly string[],
): Promise<Passage[]> {
  const among = docs && (await passageIds(kb, docs));
  if (kb.passages === 0 || among?.length === 0) return [];
  const weights = new Map(
    query.concepts.flatMap(({ term, variants, weight }) =>
      [term, ...variants.flat()].map((each) => [each, weight] as const),
    ),
  );
  const matched = weights.size > 0 ? await kb.index.match(kb.context.db, weights, required, pool, among) : [];
  const limit = required.length > 0 ? 1 : pool;
  const cosines = query.vector && (await kb.vectors?.(query.vector, limit, among ?? matched));
  const nearest = cosines ? (among ?? [...cosines.keys()]) : [];
  nearest.sort((a, b) => (cosines?.get(b) ?? 0) - (cosines?.get(a) ?? 0));
  const ids = [...new Set([...matched, ...nearest.slice(0, limit)])];
  return (await loadPassages(kb, query, ids, cosines)).sort((a, b) => b.score - a.score || a.id - b.id);
}

const statements = new WeakMap<Passage, Statement[]>();

export function statementsOf(passage: Passage): Statement[] {
  const known =
    statements.get(passage) ??
    splitSentences(passage.text).map((sentence) => ({
      ...sentence,
      terms: new Set(indexTerms(sentence.text)),
    }));
  statements.set(passage, known);
  return known;
}

/** The first `each` passages of every document, in order. */
export function perDocument(passages: readonly Passage[], each = 1): Passage[] {
  const taken = new Map<string, number>();
  return passages.filter(({ source: { doc } }) => {
    taken.set(doc, (taken.get(doc) ?? 0) + 1);
    return (taken.get(doc) ?? 0) <= each;
  });
}
