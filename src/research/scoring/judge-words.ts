import { words } from "../../text/similarity.js";
import { indexTerms } from "../kb/passages.js";
import { mentions, overlap } from "../kb/query.js";
import { type Case, DECISIVE, type Evidence, headingOf, onSameIssue, quotesBasis, ramp } from "./evidence.js";
import type { Line } from "./excerpt.js";
import { missingNumbers, numberTerms } from "./numbers.js";
import { type Clash, clashOf, clausesAbout, polarityOf } from "./polarity.js";
import { withoutReferenceMarks } from "./reference-marks.js";
import { fitOfWording } from "./statements.js";
import { isSameSubject, type Thing } from "./subject.js";
import { viewpointOf } from "./viewpoint.js";

/** The share of a claim's weight that a sentence must hold to oppose it on words alone. */
const ENOUGH = 0.78;
const UNDECIDED = DECISIVE - 0.05;
const WEIGHED = 3;
/** Words that a claim may add without saying more. */
const FRAMING = new Set(indexTerms("authors paper study show found report use contain include consist"));
/** Words that the index passes over, though they change what is said. */
const SMALL = /^(?:before|after|during|over|more|most|all|both|each|must|than)$/;
const UNASSERTED = /\b(?:may|might|could|would|if|unless|whether|hope|plan|future)\b/i;

interface Reading extends Clash {
  line: Line;
  match: number;
}

function read({ claim }: Case, line: Line): Reading {
  const weigh = (text: string): number => overlap(claim, new Set(indexTerms(text)));
  const clash = clashOf(polarityOf(claim.text), polarityOf(clausesAbout(line.text, weigh)));
  return {
    ...clash,
    line,
    match: overlap(claim, new Set([...line.terms, ...clash.answered]), line.passage.around),
  };
}

/**
 * Whether a line says the claim in the claim's own words: all of them, close together and in their order.
 * With any word less, "A beats B" would be borne out by "B beats A", or by "A beats C".
 */
function restates({ claim, things }: Case, { line, answered }: Reading): boolean {
  const text = withoutReferenceMarks(line.text);
  const [terms, heading, said] = [indexTerms(text), headingOf(line), new Set(words(text))];
  const numbers = numberTerms(claim.text);
  const wanted = claim.concepts.filter(({ term }) => !numbers.has(term) && !FRAMING.has(term));
  if (
    !wanted.every(
      (concept) =>
        mentions(line.terms, concept) || heading.has(concept.term) || answered.includes(concept.term),
    )
  )
    return false;
  // A name that only the title has takes no place in the order, so it must be the subject, if any name is.
  const names = things.filter(({ isName }) => isName);
  const inLine = ({ terms: own }: Thing): boolean => own.some((term) => line.terms.has(term));
  if (
    names.some((name) => name.isSubject && inLine(name)) &&
    names.some((name) => !name.isSubject && !inLine(name))
  )
    return false;
  if (words(claim.text).some((word) => SMALL.test(word) && !said.has(word))) return false;
  let [at, turns, skipped] = [-1, 0, 0];
  const placed = wanted.flatMap(
    ({ term, variants }) => [term, ...variants.flat()].find((each) => terms.includes(each)) ?? [],
  );
  for (const term of placed) {
    const next = terms.indexOf(term, at + 1);
    if (next === -1) turns++;
    else if (at >= 0) skipped += next - at - 1;
    at = next === -1 ? terms.indexOf(term) : next;
  }
  const isWeaker = UNASSERTED.test(text) && !UNASSERTED.test(claim.text);
  return (
    turns <= (placed.length > 3 ? 1 : 0) &&
    skipped <= placed.length + 2 &&
    placed.length >= wanted.length / 2 &&
    !isWeaker
  );
}

function firmness(match: number): number {
  return DECISIVE * (ramp(match, 0.15, ENOUGH) + ramp(match, ENOUGH, 1));
}

/** Level 1: a sentence supports a claim that it restates, and opposes one that it nearly restates with the other polarity. */
export function judgeByWords(trial: Case, lines: Evidence["lines"]): Evidence {
  const readings = lines.slice(0, WEIGHED).map((line) => read(trial, line));
  const best = (readings.find(({ line }) => quotesBasis(trial, line)) ??
    readings.find((reading) => !reading.clashes && restates(trial, reading)) ??
    readings.toSorted((a, b) => b.match - a.match)[0]) as Reading;
  const canOppose = ({ line }: Reading): boolean =>
    viewpointOf(line, line.passage) === "own" && isSameSubject(trial.things, line);
  const outcome = trial.question?.concepts.findLast((concept) => !concept.generic)?.term ?? "";
  const opposing = readings.find(
    (reading) => reading.over.includes(outcome) && onSameIssue(trial, reading.line) && canOppose(reading),
  );
  if (opposing && best.match < ENOUGH) return { lines: [opposing.line], support: 0, against: 0.6 };

  const total = readings.reduce((sum, { match }) => sum + match ** 2, 0) || 1;
  const share = (test: (reading: Reading) => boolean): number =>
    readings.reduce((sum, reading) => sum + (test(reading) ? reading.match ** 2 : 0), 0) / total;
  const doubt = share((reading) => reading.clashes);
  const { line, match } = best;
  // A language model's claim is reworded, but it has named its quote.
  const isVouched =
    quotesBasis(trial, line) &&
    match >= 0.5 &&
    trial.things.every(({ isName, terms }) => !isName || terms.some((term) => line.passage.around.has(term)));
  const firm = Math.max(firmness(match), isVouched ? DECISIVE + 0.3 * match : 0);
  if (best.clashes)
    return {
      lines: [line],
      support: 0,
      against: firm >= DECISIVE && canOppose(best) ? firm : Math.min(firm, UNDECIDED) * doubt,
    };

  const wording = fitOfWording(trial.claim.text, line.text);
  const hasNumbers =
    missingNumbers(trial.claim.text, `${line.passage.source.label}. ${withoutReferenceMarks(line.text)}`)
      .length === 0;
  if (hasNumbers && (isVouched || restates(trial, best)))
    return { lines: [line], support: Math.max(firm, 0.8) * wording * (1 - 0.3 * doubt), against: 0 };
  const leaning = firm * UNDECIDED;
  const agreement = 0.7 + 0.3 * share((reading) => reading.sameWay);
  return { lines: [line], support: leaning * wording * agreement * (1 - doubt), against: leaning * doubt };
}
