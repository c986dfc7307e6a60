import type { ResearchContext } from "../context.js";
import type { Query } from "../kb/query.js";
import type { Passage } from "../kb/retrieve.js";
import { readQuestion } from "./asked.js";
import { type Depth, judgeByModels, THOROUGH } from "./by-models.js";
import { judgeByWords, withoutFrame } from "./by-words.js";
import { type Candidate, matchWords } from "./candidates.js";
import { matchCells } from "./cells.js";

/** From this confidence a candidate answers its question. */
export const ANSWERS = 0.5;
/** From this one it may, or does in part. Anything less is only on the subject. */
export const MAY_ANSWER = 0.35;

/** The question with the documents' other names for its words, so that a model can tell that they are the same. */
function withAliases({ text, concepts }: Query): string {
  const aliases = new Set(
    concepts.flatMap(({ aliases = [] }) => aliases.filter((alias) => !alias.endsWith("*"))),
  );
  return aliases.size > 0 ? text.replace(/\??$/, (end) => ` (${[...aliases].join(", ")})${end}`) : text;
}

/** What in the passages answers the query, best first, with any near misses last. */
export async function findAnswers(
  { local, signal }: ResearchContext,
  query: Query,
  passages: readonly Passage[],
  depth: Depth = THOROUGH,
): Promise<Candidate[]> {
  const asked = readQuestion(query.text);
  const reranker = local?.reranker;
  const words = reranker ? query : withoutFrame(query);
  const matches = matchWords(asked, words, passages);
  const absent = words.concepts.reduce(
    (sum, { generic, frequency, weight }) => sum + (generic || frequency > 0 ? 0 : weight),
    0,
  );
  const trial = {
    absent: absent / (words.weight || 1),
    asked: { ...asked, text: readQuestion(withAliases(query)).text },
    signal,
  };
  const sentences = reranker
    ? await judgeByModels(trial, { ...local, reranker }, matches, depth)
    : judgeByWords(trial, words, matches);
  const cells = matchCells(asked, query, passages).filter(({ confidence }) => confidence >= MAY_ANSWER);
  // A cell that is named by its row and its column is more exact than any sentence.
  const [best] = cells;
  const leads = best && best.confidence >= Math.min(0.7, sentences[0]?.confidence ?? 0);
  const rivals = cells.filter(({ merit }) => merit >= (best?.merit ?? 0) - 0.02);
  const isSettled = (sentences[0]?.confidence ?? 0) >= ANSWERS;
  const all = leads ? [...rivals, ...sentences] : [...sentences, ...(isSettled ? [] : rivals)];
  return [ANSWERS, MAY_ANSWER, 0].flatMap((floor, at, floors) =>
    all.filter(({ confidence }) => confidence >= floor && confidence < (floors[at - 1] ?? Infinity)),
  );
}
