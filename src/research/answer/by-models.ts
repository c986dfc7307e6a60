import type { LocalModels, Reader, Reranker } from "../../platform/models/local-models.js";
import { isStopWord, similarity, words } from "../../text/similarity.js";
import { indexTerms } from "../kb/passages.js";
import { statementsOf } from "../kb/retrieve.js";
import { type Asked, holdsWanted } from "./asked.js";
import { behind, byMerit, type Candidate, sigmoid, type Trial, type WordMatch } from "./candidates.js";

/** How many sentences each model sees. Each is several times dearer than the one before, and sees the best of its. */
export interface Depth {
  ranked: number;
  selected: number;
  read: number;
}

export const THOROUGH: Depth = { ranked: 60, selected: 24, read: 6 };
export const QUICK: Depth = { ranked: 24, selected: 6, read: 2 };

interface Ranked extends WordMatch {
  /** The reranker's log odds. */
  relevance: number;
}

/** A paper calls its subject "our model", so the models are told the name that the question knows it by. */
function subjectOf({ names }: Asked, { passage, statement }: Candidate): string {
  const title = indexTerms(passage.source.title);
  const implied = names.filter((name) =>
    indexTerms(name).every((term) => title.includes(term) && !statement.terms.has(term)),
  );
  return implied.length > 0 ? `${implied.join(" ")}: ` : "";
}

async function rank(
  { asked, signal }: Trial,
  reranker: Reranker,
  matches: readonly WordMatch[],
): Promise<Ranked[]> {
  const ranked: Ranked[] = [];
  for (const match of matches) {
    signal?.throwIfAborted();
    const heading = match.passage.section ? `${match.passage.section}: ` : "";
    const relevance = await reranker.score(
      asked.text,
      subjectOf(asked, match) + heading + match.statement.text,
    );
    ranked.push({
      ...match,
      relevance,
      merit: 0.6 * match.merit + 0.2 * relevance,
      confidence: sigmoid(0.5 * relevance - 1.5 + 2 * match.covered - (match.fits ? 0 : 2)),
    });
  }
  return ranked.sort(byMerit);
}

/** The reader's best answer within the sentence, which it reads after the one before. `news` counts its words that the question lacks. */
async function mark(
  asked: Asked,
  reader: Reader,
  candidate: Candidate,
): Promise<{ phrase?: string; margin: number; news: number }> {
  const { passage, statement } = candidate;
  const before = statementsOf(passage)
    .findLast(({ end }) => end <= statement.start)
    ?.text.slice(-300);
  const lead = subjectOf(asked, candidate) + (before ? `${before} ` : "");
  const text = lead + statement.text;
  const known = new Set(indexTerms(asked.text));
  const offersChoice = / or /.test(asked.text);
  for (const { start, end, margin } of await reader.read(asked.text, text)) {
    const phrase = text.slice(start, end).replace(/[.,;:]+$/, "");
    const news = indexTerms(phrase).filter((term) => offersChoice || !known.has(term)).length;
    const isFigure = ["count", "quantity", "duration", "date"].includes(asked.wanted);
    if (start >= lead.length && news > 0 && (!isFigure || holdsWanted(asked, phrase)))
      return { phrase, margin, news };
  }
  return { margin: -Infinity, news: 0 };
}

/** The first is as sure as any that the question is answered, but no surer than its lead over other answers allows. */
function againstRivals([first, ...rest]: readonly Candidate[]): Candidate[] {
  if (!first) return [];
  const agrees = ({ phrase, statement }: Candidate): boolean =>
    similarity(statement.text, first.statement.text) > 0.8 ||
    similarity(phrase ?? "", first.phrase ?? "") > 0.7;
  const rivals = rest.filter((each) => !agrees(each));
  const share = 1 / rivals.reduce((sum, { merit }) => sum + Math.exp(merit - first.merit), 1);
  const best = Math.max(
    first.confidence,
    ...rest.map(({ confidence }) => Math.min(confidence, first.confidence + 0.2)),
  );
  const confidence = Math.min(best, 0.5 + 0.45 * share);
  return [
    { ...first, confidence },
    ...rest.map((each) => ({
      ...each,
      confidence: Math.min(confidence, each.confidence * behind(first, each)),
    })),
  ];
}

/** The selector and the reader know English alone. */
function inEnglish(models: LocalModels, { text }: Asked, { passage }: Candidate): boolean {
  return (
    !models.multilingual ||
    (["eng", "und"].includes(passage.source.language) && words(text).filter(isStopWord).length > 1)
  );
}

/** Level 2: the sentences that answer, best first. The reranker finds those on the subject, the selector those with an answer, and the reader marks it or abstains. */
export async function judgeByModels(
  trial: Trial,
  models: LocalModels & { reranker: Reranker },
  matches: readonly WordMatch[],
  depth: Depth,
): Promise<Candidate[]> {
  const { asked, signal } = trial;
  const { reranker, selector, reader } = models;
  const ranked = await rank(trial, reranker, matches.slice(0, depth.ranked));
  // Neither was trained on yes-or-no questions.
  if (
    !selector ||
    !reader ||
    asked.wanted === "statement" ||
    !ranked[0] ||
    !inEnglish(models, asked, ranked[0])
  )
    return ranked;
  const selected: (Ranked & { answers: number })[] = [];
  for (const each of ranked.slice(0, depth.selected)) {
    signal?.throwIfAborted();
    const answers = await selector.score(asked.text, subjectOf(asked, each) + each.statement.text);
    selected.push({ ...each, answers, merit: 0.4 * answers + 0.5 * each.merit });
  }
  const read: Candidate[] = [];
  for (const each of selected.sort(byMerit).slice(0, depth.read)) {
    signal?.throwIfAborted();
    const { phrase, margin, news } = await mark(asked, reader, each);
    const sure = Math.max(-12, margin);
    const misfit = each.fits ? 0 : 2;
    // The weights are from QASPER's even-numbered papers. Sharing the question's words shows that the
    // answer is near, but not which sentence has it, so they count towards the confidence alone.
    const odds =
      -0.7 +
      0.1 * each.answers +
      0.12 * sure +
      0.08 * each.relevance +
      2 * (each.covered - trial.absent) -
      misfit;
    const merit = 0.4 * each.answers + 0.2 * sure + Math.log(1 + Math.min(4, news)) - misfit;
    read.push({ ...each, phrase: margin > 0 ? phrase : undefined, merit, confidence: sigmoid(odds) });
  }
  return againstRivals(read.sort(byMerit));
}
