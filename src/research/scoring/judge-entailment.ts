import type { Entailer } from "../../platform/models/local-models.js";
import { isTable } from "../kb/passages.js";
import { overlap } from "../kb/query.js";
import type { Passage } from "../kb/retrieve.js";
import { type Case, DECISIVE, type Evidence, onSameIssue, quotesBasis, ramp } from "./evidence.js";
import { premiseOf } from "./excerpt.js";
import type { Shortfall } from "./shortfall.js";
import { fitOfWording } from "./statements.js";
import { isSameSubject } from "./subject.js";
import { viewpointOf } from "./viewpoint.js";

const SURE = 0.95;
const MAX_ALONE = 2;
/**
 * The model's log odds at which a claim counts as supported. It calls most true rewordings of several
 * sentences neutral, so the bar is low for a claim that names only what the source names, and rises with each thing more.
 */
const BAR = { plain: -3.5, thing: 1.5, name: 2, number: 2 };

/** 0 to 1: whether a passage is about the same things as the claim, by its words and by its meaning. */
export function aboutness({ claim }: Case, passage: Passage): number {
  const [words, meaning] = [overlap(claim, passage.around), passage.semantic ?? 0];
  // Across languages no words are shared, so meaning must be able to carry it alone.
  return Math.max((words + meaning) / 2, passage.source.language === "eng" ? meaning - 0.1 : meaning);
}

function supportOf(entails: number, contradicts: number, { things, numbers }: Shortfall): number {
  const names = things.filter(({ isName }) => isName).length;
  const bar = Math.min(
    3,
    BAR.plain + BAR.thing * things.length + BAR.name * names + BAR.number * numbers.length,
  );
  const odds = Math.log(entails / (1 - entails));
  const support =
    odds >= bar ? DECISIVE + 0.5 * ramp(odds, bar, bar + 7) : DECISIVE * ramp(odds, bar - 6, bar + 0.1);
  // A source never supports a figure that it lacks, whatever a model makes of it.
  const isBarred =
    contradicts > entails ||
    things.some(({ isName, isSubject }) => isName && isSubject) ||
    numbers.some(({ kind }) => kind !== "word" && kind !== "year");
  return isBarred ? Math.min(support, DECISIVE - 0.1) * (1 - contradicts) : support;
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
  const entailed = supportOf(
    together.entails,
    together.contradicts,
    isForeign
      ? { ...shortfall, things: trial.things.slice(0, 2).map((thing) => ({ ...thing, isName: false })) }
      : shortfall,
  );
  const support =
    entailed *
    ramp(about, 0.2, 0.45) *
    Math.sqrt(fitOfWording(trial.claim.text, lines.map(({ text }) => text).join(" ")));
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
