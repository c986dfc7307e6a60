import type { Entailer } from "../../platform/models/local-models.js";
import { isTable } from "../kb/passages.js";
import { overlap } from "../kb/query.js";
import type { Passage } from "../kb/retrieve.js";
import { type Case, DECISIVE, type Evidence, onSameIssue, quotesBasis, ramp } from "./evidence.js";
import { premiseOf } from "./excerpt.js";
import type { Shortfall } from "./shortfall.js";
import { fitOfWording } from "./statements.js";
import { isSameSubject } from "./subject.js";
import { barFor, isBarred, supportOf } from "./support.js";
import { viewpointOf } from "./viewpoint.js";

const SURE = 0.95;
const NEAR = 0.25;
const MAX_ALONE = 2;

/** 0 to 1: whether a passage is about the same things as the claim, by its words and by its meaning. */
export function aboutness({ claim }: Case, passage: Passage): number {
  const [words, meaning] = [overlap(claim, passage.around), passage.semantic ?? 0];
  // Across languages no words are shared, so meaning must be able to carry it alone.
  return Math.max((words + meaning) / 2, passage.source.language === "eng" ? meaning - 0.1 : meaning);
}

/** Level 2: the entailment model reads a document's excerpt, under its title and sections. */
export async function judgeByEntailment(
  trial: Case,
  lines: Evidence["lines"],
  shortfall: Shortfall,
  entailer: Entailer,
): Promise<Evidence> {
  const [first] = lines;
  const about = quotesBasis(trial, first)
    ? 1
    : Math.max(
        ...lines.map(({ passage, meaning }) => Math.max(aboutness(trial, passage), (meaning ?? 0) - 0.1)),
      );
  const together = await entailer.judge(premiseOf(lines), trial.claim.text);
  const isForeign = first.passage.source.language !== "eng" && first.passage.source.language !== "und";
  // Across languages a source has none of the claim's words, so the model alone decides.
  const bar = isForeign ? 0 : barFor(trial.claim.concepts.length, shortfall, trial.isCited);
  const entailed = supportOf(together, bar, fitOfWording(trial.claim.text, first.text, premiseOf(lines)));
  const isCapped = about < NEAR || isBarred(isForeign ? { ...shortfall, absent: [] } : shortfall);
  const support = isCapped ? Math.min(entailed, DECISIVE - 0.1) : entailed;
  if (together.contradicts < DECISIVE) return { lines, support, against: together.contradicts / 2 };

  // Sentences that were never neighbours can clash by accident. The one that is quoted must oppose the claim alone.
  let against = together.contradicts * 0.45 * ramp(about, 0.35, 0.7);
  const able = lines.filter(
    (line) =>
      !isTable(line.passage) &&
      viewpointOf(line, line.passage) === "own" &&
      (isForeign || isSameSubject(trial.things, line)),
  );
  for (const line of able.slice(0, MAX_ALONE)) {
    const near = Math.max(
      ramp(about, 0.35, 0.7),
      together.contradicts > SURE ? ramp(line.meaning ?? 0, 0.5, 0.75) : 0,
    );
    const closeness = onSameIssue(trial, line) ? 1 : near;
    if (closeness < DECISIVE) continue;
    const alone = lines.length > 1 ? await entailer.judge(premiseOf([line]), trial.claim.text) : together;
    if (alone.contradicts * closeness >= DECISIVE)
      return { lines: [line], support: 0, against: alone.contradicts * closeness };
    against = Math.max(against, alone.contradicts * closeness);
  }
  return { lines, support, against };
}
