import { indexTerms } from "../kb/passages.js";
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
import { missingNumbers, numbersIn } from "./numbers.js";
import { type Clash, clashOf, clausesAbout, polarityOf } from "./polarity.js";
import { fitOfWording } from "./statements.js";

/** The share of a claim's weight that a sentence must hold to take a side on words alone. */
const ENOUGH = 0.78;
const UNDECIDED = DECISIVE - 0.05;

interface Reading extends Clash {
  statement: Statement;
  match: number;
}

function read({ claim }: Case, passage: Passage, statement: Statement): Reading {
  const weigh = (text: string): number => overlap(claim, new Set(indexTerms(text)));
  const clash = clashOf(polarityOf(claim.text), polarityOf(clausesAbout(statement.text, weigh)));
  const otherFigure =
    missingNumbers(claim.text, passage.text).length > 0 &&
    missingNumbers(statement.text, claim.text).length > 0;
  const figures = otherFigure ? indexTerms([...numbersIn(claim.text)].join(" ")) : [];
  const match = overlap(claim, new Set([...statement.terms, ...clash.answered, ...figures]), passage.around);
  // "Over 40%" is not at odds with "43%".
  const exact =
    !/\b(?:over|under|about|around|nearly|roughly|approximately|least|most|than|up to)\s+\W?\d/i.test(
      claim.text,
    );
  return { ...clash, clashes: clash.clashes || (otherFigure && exact && match > 0.9), statement, match };
}

function firmness(match: number): number {
  return DECISIVE * (ramp(match, 0.15, ENOUGH) + ramp(match, ENOUGH, 1));
}

/** Level 1: a sentence takes a side when it holds nearly all of the claim's words, and its polarity says which. */
export function judgeByWords(trial: Case, passage: Passage): Evidence | undefined {
  const readings = statementsFor(trial, passage).map((statement) => read(trial, passage, statement));
  const best =
    readings.find(({ statement }) => quotesBasis(trial, statement)) ??
    readings.toSorted((a, b) => b.match - a.match)[0];
  if (!best) return undefined;
  const outcome = trial.question?.concepts.findLast((concept) => !concept.generic)?.term ?? "";
  const opposing = readings.find(
    ({ over, statement }) => over.includes(outcome) && onSameIssue(trial, statement),
  );
  if (opposing && best.match < ENOUGH)
    return { passage, statements: [opposing.statement], support: 0, against: 0.6 };

  const total = readings.reduce((sum, { match }) => sum + match ** 2, 0) || 1;
  const share = (test: (reading: Reading) => boolean): number =>
    readings.reduce((sum, reading) => sum + (test(reading) ? reading.match ** 2 : 0), 0) / total;
  const doubt = share((reading) => reading.clashes);
  const vouched = quotesBasis(trial, best.statement) && best.match >= 0.5;
  const firm = Math.max(firmness(best.match), vouched ? DECISIVE + 0.3 * best.match : 0);
  const statements = [best.statement];
  if (best.clashes) return { passage, statements, support: 0, against: firm * (firm < DECISIVE ? doubt : 1) };

  const wording = fitOfWording(trial.claim.text, best.statement.text);
  if (firm >= DECISIVE && !lacksNumbers(trial, passage))
    return { passage, statements, support: firm * wording * (1 - 0.3 * doubt), against: 0 };
  const leaning = Math.min(firm, UNDECIDED);
  const agreement = 0.7 + 0.3 * share((reading) => reading.sameWay);
  return {
    passage,
    statements,
    support: leaning * wording * agreement * (1 - doubt),
    against: leaning * doubt,
  };
}
