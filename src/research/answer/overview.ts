import type { ResearchContext } from "../context.js";
import { indexTerms } from "../kb/passages.js";
import type { Query } from "../kb/query.js";
import type { Passage } from "../kb/retrieve.js";
import { clip } from "../wording.js";
import { readQuestion } from "./asked.js";
import { byMerit, type Candidate, matchWords } from "./candidates.js";
import { type Draft, draftOf } from "./draft.js";
import { findAnswers, MAY_ANSWER } from "./find.js";
import { sharedThemes, type Theme } from "./key-phrases.js";
import { distinct } from "./repeats.js";
import { isMainSection, isOthersWork, isPoint, PRESENTS } from "./sentence-kinds.js";

const MAX_THEMES = 5;
const PER_THEME = 3;
const PER_DOCUMENT = 25;

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** The sentences that make a point about a subject, best first. With no subject, the passages' main points. */
export async function pointsOn(
  context: ResearchContext,
  query: Query,
  passages: readonly Passage[],
): Promise<Candidate[]> {
  const own = passages.filter(({ section }) => !isOthersWork(section));
  const found =
    query.concepts.length > 0
      ? (await findAnswers(context, query, own)).filter(({ confidence }) => confidence >= MAY_ANSWER)
      : matchWords(readQuestion(""), query, own).map((match) => ({ ...match, confidence: 1 }));
  return found
    .filter(({ statement, passage }) => isPoint(statement.text, passage.page !== null))
    .map((point) => ({ ...point, merit: point.merit + (PRESENTS.test(point.statement.text) ? 0.5 : 0) }))
    .sort(byMerit);
}

/** One document's themes are its sections. */
function bySection(points: readonly Candidate[]): Theme[] {
  const nameOf = ({ passage: { section } }: Candidate): string =>
    !section || isMainSection(section)
      ? "Main points"
      : section.replace(/^(?:[A-Z]|\d+)(?:\.\d+)*\.? +(?=\p{Lu})/u, "");
  return [...groupBy(points, nameOf)].map(([name, members]) => ({ name, members }));
}

/** What the documents have in common, and then the main point of any that this leaves out. */
function acrossDocuments(documents: readonly Candidate[][], query: Query): Theme[] {
  const subject = new Set(indexTerms(query.text));
  const shared = sharedThemes(
    documents.map((points) => points.slice(0, PER_DOCUMENT)),
    subject,
    MAX_THEMES - 1,
  );
  const heard = new Set(
    shared.flatMap(({ members }) => members.slice(0, PER_THEME).map(({ passage }) => passage.source.doc)),
  );
  const alone = documents.flatMap(([first, ...rest]) =>
    first && !heard.has(first.passage.source.doc)
      ? [{ name: clip(first.passage.source.title, 10), members: [first, ...rest] }]
      : [],
  );
  return [...shared, ...alone];
}

/** Claims grouped by theme. */
export function overviewOf(found: readonly Candidate[], query: Query): Draft[] {
  const points = distinct(found.slice(0, 200), ({ statement }) => statement.text);
  const documents = [...groupBy(points, ({ passage }) => passage.source.doc).values()];
  const themes = documents.length > 1 ? acrossDocuments(documents, query) : bySection(points);
  const each = themes.length > 2 ? PER_THEME : PER_THEME + 1;
  return themes
    .slice(0, MAX_THEMES)
    .flatMap(({ name, members }) => members.slice(0, each).map((member) => draftOf(member, { point: name })));
}
