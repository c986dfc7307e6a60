import type { Entailment } from "../../platform/models/local-models.js";
import { DECISIVE, ramp } from "./evidence.js";
import type { Shortfall } from "./shortfall.js";

/** In log odds of entailment: what each word of a claim takes off the bar, and what each thing that the source lacks adds. */
const BAR = { word: -0.6, absent: 1.5, name: 2, apart: 0.75, number: 2, highest: 3 };
/** Among many documents one will always come near, so the bar stays higher than for the one that a claim cites. */
const LOWEST = { cited: -6.5, searched: -2 };
/** The log odds over which support grows from bare to full. */
const RISE = { from: -3.5, over: 7 };

/**
 * The log odds from which a claim counts as supported. The longer a true rewording is, the surer the model
 * is that it is neutral. So the bar falls with length, and rises with each thing that the source does not have.
 */
export function barFor(words: number, { absent, apart, numbers }: Shortfall, isCited: boolean): number {
  const names = absent.filter(({ isName }) => isName).length;
  const lacking =
    BAR.absent * absent.length + BAR.name * names + BAR.apart * apart.length + BAR.number * numbers.length;
  return Math.min(BAR.highest, Math.max(LOWEST[isCited ? "cited" : "searched"], BAR.word * words) + lacking);
}

/** A source never supports a figure that it lacks, or a claim about something that it never names. */
export function isBarred({ absent, numbers }: Shortfall): boolean {
  return (
    absent.some(({ isName, isSubject }) => isName && isSubject) ||
    numbers.some(({ kind }) => kind !== "word" && kind !== "year")
  );
}

/** 0 to 1, and `DECISIVE` at the bar. `fit` is under 1 for a claim that is worded more strongly than its source. */
export function supportOf({ entails, contradicts }: Entailment, bar: number, fit: number): number {
  const odds = Math.log(entails / (1 - entails));
  if (odds < bar || contradicts > Math.max(0.2, 15 * entails))
    return (DECISIVE - 0.05) * ramp(odds, -9, Math.max(0, bar)) * (1 - contradicts);
  const from = Math.max(bar, RISE.from);
  return DECISIVE + (1 - DECISIVE) * ramp(odds, from, from + RISE.over) * fit ** 2;
}
