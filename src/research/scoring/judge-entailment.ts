import type { Embedder, Entailment, LocalModels } from "../../platform/models/local-models.js";
import { overlap } from "../kb/query.js";
import type { Passage, Statement } from "../kb/retrieve.js";
import { cosine } from "../kb/vector-index.js";
import {
  type Case,
  DECISIVE,
  type Evidence,
  lacksNumbers,
  onSameIssue,
  quotesBasis,
  ramp,
  statementsFor,
} from "./evidence.js";
import { fitOfWording } from "./statements.js";

const MAX_PREMISE_CHARS = 1500;
const SURE = 0.95;

/** 0 to 1: whether a passage is about the same things as the claim, by its words and by its meaning. */
export function aboutness({ claim }: Case, passage: Passage): number {
  const [words, meaning] = [overlap(claim, passage.around), passage.semantic ?? 0];
  // Across languages no words are shared, so meaning must be able to carry it alone.
  return Math.max((words + meaning) / 2, passage.source.language === "eng" ? meaning - 0.1 : meaning);
}

/** The cosine of the closest sentence. A passage's own vector blurs a point that only one sentence makes. */
async function nearestMeaning(
  { claim }: Case,
  statements: readonly Statement[],
  embedder: Embedder,
): Promise<number> {
  let best = 0;
  if (!claim.vector) return best;
  for (const { text } of statements) best = Math.max(best, cosine(claim.vector, await embedder.embed(text)));
  return best;
}

/** Level 2: the entailment model reads the few sentences that bear most on the claim, in their own order. */
export async function judgeByEntailment(
  trial: Case,
  passage: Passage,
  { entailer, embedder }: LocalModels,
): Promise<Evidence | undefined> {
  const statements = statementsFor(trial, passage);
  const [first] = statements;
  if (!first) return undefined;
  const read = (some: readonly Statement[]): Promise<Entailment> =>
    entailer.judge(some.map(({ text }) => text.slice(0, MAX_PREMISE_CHARS)).join(" "), trial.claim.text);
  const about = quotesBasis(trial, first) ? 1 : aboutness(trial, passage);
  // Such models call two statements about different things contradictory, so opposing takes a closer match.
  let closeness = onSameIssue(trial, first) ? 1 : ramp(about, 0.35, 0.7);
  let verdict = await read(statements.toSorted((a, b) => a.start - b.start));
  if (verdict.contradicts > SURE && closeness < 1)
    closeness = Math.max(closeness, ramp(await nearestMeaning(trial, statements, embedder), 0.5, 0.75));
  let quote = first;
  if (verdict.contradicts * closeness >= DECISIVE && statements.length > 1) {
    // Sentences that were never neighbours can clash by accident. The one that is quoted should oppose the claim alone.
    const together = verdict;
    verdict = {
      ...together,
      contradicts: together.contradicts * (together.contradicts > SURE && about > 0.7 ? 0.6 : 0.45),
    };
    for (const statement of statements) {
      const alone = await read([statement]);
      if (alone.neutral >= DECISIVE) continue;
      [verdict, quote] = [alone, statement];
      break;
    }
  }
  const support =
    verdict.entails * ramp(about, 0.25, 0.55) * Math.sqrt(fitOfWording(trial.claim.text, quote.text));
  return {
    passage,
    statements: [quote, ...statements.filter((statement) => statement !== quote)],
    support: lacksNumbers(trial, passage) ? Math.min(support, DECISIVE - 0.1) : support,
    against: verdict.contradicts * closeness,
  };
}
