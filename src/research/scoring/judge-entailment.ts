import type { Entailer } from "../../platform/models/local-models.js";
import { overlap } from "../kb/query.js";
import type { Passage } from "../kb/retrieve.js";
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
  const [quote] = statements;
  if (!quote) return undefined;
  const inOrder = statements.toSorted((a, b) => a.start - b.start);
  const premise = inOrder.map(({ text }) => text.slice(0, MAX_PREMISE_CHARS)).join(" ");
  const { entails, contradicts } = await entailer.judge(premise, trial.claim.text);
  const about = quotesBasis(trial, quote) ? 1 : aboutness(trial, passage);
  const support = entails * ramp(about, 0.25, 0.55) * Math.sqrt(fitOfWording(trial.claim.text, premise));
  // Such models call two statements about different things contradictory, so opposing takes a closer match.
  const against = contradicts * (onSameIssue(trial, quote) ? 1 : ramp(about, 0.4, 0.75));
  return {
    passage,
    statements,
    support: lacksNumbers(trial, passage) ? Math.min(support, DECISIVE - 0.1) : support,
    against,
  };
}
