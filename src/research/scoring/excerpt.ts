import { basename } from "node:path";
import type { Embedder } from "../../platform/models/local-models.js";
import { indexTerms, isTable } from "../kb/passages.js";
import { mentions, overlap, type Query } from "../kb/query.js";
import { type Passage, type Statement, statementsOf } from "../kb/retrieve.js";
import { cosine } from "../kb/vector-index.js";
import { bearsOut, quantitiesIn } from "./numbers.js";
import { withoutReferenceMarks } from "./reference-marks.js";
import { isAim, isFinding } from "./statements.js";

/** A sentence of a source, with how far it bears on a claim. */
export interface Line extends Statement {
  passage: Passage;
  /** The cosine with the claim, or null at level 1. */
  meaning: number | null;
  relevance: number;
}

const COMPARED = 10;
const MAX_LINES = 5;
const MAX_CHARS = 800;
const MAX_LINE_CHARS = 700;
/** A further sentence must add this much: what it newly covers, and a part of its own relevance. */
const WORTH = 0.13;
const MAX_REMEMBERED = 5000;
const vectors = new WeakMap<Embedder, Map<string, Float32Array>>();

/** The sentences of a draft draw on the same few pages, so each is embedded once. */
async function vectorOf(embedder: Embedder, text: string): Promise<Float32Array> {
  const known = vectors.get(embedder) ?? new Map<string, Float32Array>();
  if (known.size > MAX_REMEMBERED) known.clear();
  const vector = known.get(text) ?? (await embedder.embed(text));
  vectors.set(embedder, known.set(text, vector));
  return vector;
}

/** The sentences of one document's passages that may bear on a claim, best first. */
export async function linesFor(
  claim: Query,
  passages: readonly Passage[],
  embedder?: Embedder,
): Promise<Line[]> {
  // "280 million" and "280M" share no term.
  const figures = quantitiesIn(claim.text).filter(({ figure, value }) => figure !== value);
  const hasFigure = (text: string): boolean =>
    figures.some((claimed) => quantitiesIn(text).some((found) => bearsOut(found, claimed)));
  const lines = passages
    .flatMap((passage) => {
      const heading = new Set(indexTerms(passage.heading));
      return statementsOf(passage).map((statement): Line => {
        const relevance =
          overlap(claim, statement.terms, heading, 0.3) * (isFinding(statement.text) ? 1.1 : 1) +
          (hasFigure(statement.text) && !statement.terms.has(indexTerms(figures[0]?.text ?? "")[0] ?? "")
            ? 0.3
            : 0);
        return { ...statement, passage, meaning: null, relevance };
      });
    })
    .sort((a, b) => b.relevance - a.relevance)
    .filter(({ text, terms }) => terms.size > 0 && !isAim(text));
  if (!embedder || !claim.vector) return lines;
  for (const line of lines.slice(0, COMPARED)) {
    line.meaning = line.text === line.passage.text ? line.passage.semantic : null;
    line.meaning ??= cosine(claim.vector, await vectorOf(embedder, line.text));
    line.relevance = (line.relevance + line.meaning) / 2;
  }
  for (const line of lines.slice(COMPARED)) line.relevance /= 2;
  return lines.sort((a, b) => b.relevance - a.relevance);
}

/** The few lines that together hold most of a claim, the nearest first. They may stand pages apart. */
export function excerptOf(claim: Query, lines: readonly Line[]): Line[] {
  const chosen = lines.slice(0, 1);
  const numbers = quantitiesIn(claim.text);
  const rest = lines
    .slice(1, 60)
    .map((line) => ({ line, numbers: numbers.length > 0 ? quantitiesIn(line.text) : [] }));
  while (chosen.length > 0 && chosen.length < MAX_LINES) {
    const room = MAX_CHARS - chosen.reduce((sum, { text }) => sum + Math.min(text.length, MAX_CHARS / 2), 0);
    const open = claim.concepts.filter((concept) => !chosen.some(({ terms }) => mentions(terms, concept)));
    const given = chosen.flatMap(({ text }) => quantitiesIn(text));
    const wanted = numbers.filter((claimed) => !given.some((found) => bearsOut(found, claimed)));
    const [best] = rest
      .filter(({ line }) => line.text.length <= room && !chosen.some(({ text }) => text === line.text))
      .map(({ line, numbers }) => {
        const hasNumber = wanted.some((claimed) => numbers.some((found) => bearsOut(found, claimed)));
        const covers = overlap({ ...claim, concepts: open }, line.terms);
        return { line, gain: covers + 0.4 * line.relevance + (hasNumber ? 0.1 : 0) };
      })
      .sort((a, b) => b.gain - a.gain);
    if (!best || best.gain < WORTH) break;
    chosen.push(best.line);
  }
  return chosen;
}

/** What the entailment model reads: the title, then the lines in the document's order, each under its section. */
export function premiseOf(lines: readonly Line[]): string {
  const source = lines[0]?.passage.source;
  const headings = new Set<string | null>([null]);
  const once = (heading: string | null): string[] => {
    if (headings.has(heading)) return [];
    headings.add(heading);
    return [`${heading?.slice(0, 200).replace(/\.$/, "")}.`];
  };
  const title = source && source.title !== basename(source.doc) ? once(source.title) : [];
  const body = lines
    .toSorted((a, b) => a.passage.id - b.passage.id || a.start - b.start)
    .flatMap(({ passage, text }) => [
      ...once(passage.section),
      withoutReferenceMarks(text).slice(0, MAX_LINE_CHARS) + (isTable(passage) ? "." : ""),
    ]);
  return [...title, ...body].join(" ");
}
