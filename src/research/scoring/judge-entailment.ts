import type { Entailer, Entailment } from "../../platform/models/local-models.js";
import { overlap } from "../kb/query.js";
import type { Passage, Statement } from "../kb/retrieve.js";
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

/** 0 to 1: whether a passage is about the same things as the claim, by its words and by its meaning. */
export function aboutness({ claim }: Case, passage: Passage): number {
  const [words, meaning] = [overlap(claim, passage.around), passage.semantic ?? 0];
  // Across languages no words are shared, so meaning must be able to carry it alone.
  return Math.max((words + meaning) / 2, passage.source.language === "eng" ? meaning - 0.1 : meaning);
}

/** Level 2: the entailment model reads the few sentences that bear most on the claim, in their own order. */
export async function judgeByEntailment(
  trial: Case,
  passage: Passage,
  entailer: Entailer,
): Promise<Evidence | undefined> {
  const statements = statementsFor(trial, passage);
  const [first] = statements;
  if (!first) return undefined;
  const read = (some: readonly Statement[]): Promise<Entailment> =>
    entailer.judge(some.map(({ text }) => text.slice(0, MAX_PREMISE_CHARS)).join(" "), trial.claim.text);
  const about = quotesBasis(trial, first) ? 1 : aboutness(trial, passage);
  // Such models call two statements about different things contradictory, so opposing takes a closer match.
  const closeness = onSameIssue(trial, first) ? 1 : ramp(about, 0.35, 0.7);
  let verdict = await read(statements.toSorted((a, b) => a.start - b.start));
  let quote = first;
  if (verdict.contradicts * closeness >= DECISIVE && statements.length > 1) {
    // Sentences that were never neighbours can clash by accident. The one that is quoted should oppose the claim alone.
    const together = verdict;
    verdict = {
      ...together,
      contradicts: together.contradicts * (together.contradicts > 0.95 && about > 0.7 ? 0.6 : 0.45),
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
