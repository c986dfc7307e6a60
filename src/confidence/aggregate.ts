import { assertUnit, roundScore } from "./bands.js";
import { lowest } from "./combine.js";
import { type Confident, derive, from, isMissing, type MaybeConfident, type ValueOf } from "./confident.js";
import { synthesize } from "./select.js";
import { voteKey } from "./vote-key.js";

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function together<T>(all: readonly Confident<T>[], confidence: number): Confident<T[]> {
  // No evidence is not certainty, and rounding must not push a mean past 1.
  return derive(
    all.map((x) => x.value),
    all.length === 0 ? 0 : Math.min(1, confidence),
    all,
  );
}

/** All the values, at the lowest score. */
export function minimum<X>(xs: readonly X[]): Confident<ValueOf<X>[]> {
  const all = xs.map(from);
  return together(all, lowest(all));
}

/** All the values, at the product of their scores: for independent things that must all hold. */
export function product<X>(xs: readonly X[]): Confident<ValueOf<X>[]> {
  const all = xs.map(from);
  return together(
    all,
    all.reduce((score, x) => score * x.confidence, 1),
  );
}

/** All the values, at the weighted mean of their scores. Weights default to equal. */
export function weightedMean<X>(
  xs: readonly X[],
  weights: readonly number[] = xs.map(() => 1),
): Confident<ValueOf<X>[]> {
  if (weights.length !== xs.length || weights.some((weight) => !(Number.isFinite(weight) && weight >= 0))) {
    throw new RangeError("weightedMean needs one finite weight of 0 or more for each value.");
  }
  const all = xs.map(from);
  const total = sum(weights);
  return together(
    all,
    total === 0 ? 0 : sum(all.map((x, index) => x.confidence * (weights[index] ?? 0))) / total,
  );
}

export function averageConfidence(xs: readonly unknown[]): number {
  return xs.length === 0 ? 0 : Math.min(1, sum(xs.map((x) => from(x).confidence)) / xs.length);
}

function meanValue(
  xs: readonly MaybeConfident<number>[],
  weightOf: (x: Confident<number>) => number,
): Confident<number> {
  const all = xs.map(from);
  const real = all.filter((x) => !isMissing(x.value));
  const total = sum(real.map(weightOf));
  if (total === 0) return derive(0, 0, all);
  return derive(sum(real.map((x) => x.value * weightOf(x))) / total, averageConfidence(all), all);
}

/** The mean value, at the mean score. */
export function average(xs: readonly MaybeConfident<number>[]): Confident<number> {
  return meanValue(xs, () => 1);
}

/** The mean value weighted by score, at the mean score. */
export function weightedAverage(xs: readonly MaybeConfident<number>[]): Confident<number> {
  return meanValue(xs, (x) => x.confidence);
}

/** The largest group of equal real values. Between groups of one size, the more confident. */
function leadingGroup<T>(all: readonly Confident<T>[], keyOf: (value: T) => unknown): Confident<T>[] {
  const groups = new Map<string, Confident<T>[]>();
  for (const vote of all.filter((x) => !isMissing(x.value))) {
    const key = voteKey(keyOf(vote.value));
    const group = groups.get(key) ?? [];
    group.push(vote);
    groups.set(key, group);
  }
  const ranked = [...groups.values()].map((group) => ({ group, score: averageConfidence(group) }));
  return ranked.sort((a, b) => b.group.length - a.group.length || b.score - a.score)[0]?.group ?? [];
}

function itself(value: unknown): unknown {
  return value;
}

/**
 * The value with most votes, at its share of the votes times its voters' mean score. A missing value
 * counts as a voter and cannot win. With no real votes it is undefined at 0.
 */
export function majorityVote<X>(
  xs: readonly X[],
  keyFn: (value: ValueOf<X>) => unknown = itself,
): Confident<ValueOf<X> | undefined> {
  const all = xs.map(from);
  const group = leadingGroup(all, keyFn);
  if (group.length === 0) return derive(undefined, 0, all);
  return derive(
    synthesize(group).value as ValueOf<X>,
    (group.length / all.length) * averageConfidence(group),
    all,
  );
}

export interface ConsensusOptions<T> {
  /** The mean score that the voters need. Default 0.7. */
  confidenceThreshold?: number;
  /** The share of votes that the winner needs, besides more than half. Default 0.5. */
  agreementThreshold?: number;
  keyFn?: (value: T) => unknown;
}

export interface Consensus<T> {
  status: "unanimous" | "majority" | "split";
  /** Undefined when the vote is split. */
  winner: T | undefined;
  /** The largest group's share of the votes. */
  agreement: number;
  averageConfidence: number;
  reached: boolean;
}

/** Whether voters agree, and surely enough. A tie is split, and a split is never reached. */
export function consensus<X>(
  xs: readonly X[],
  options: ConsensusOptions<ValueOf<X>> = {},
): Confident<Consensus<ValueOf<X>>> {
  const { confidenceThreshold = 0.7, agreementThreshold = 0.5, keyFn = itself } = options;
  assertUnit(confidenceThreshold, "confidenceThreshold");
  assertUnit(agreementThreshold, "agreementThreshold");
  const all = xs.map(from);
  const group = leadingGroup(all, keyFn);
  const agreement = group.length / (all.length || 1);
  const split = agreement <= 0.5;
  const mean = averageConfidence(all);
  const won = agreement === 1 ? "unanimous" : "majority";
  const result: Consensus<ValueOf<X>> = {
    status: split ? "split" : won,
    winner: split ? undefined : (synthesize(group).value as ValueOf<X>),
    agreement,
    averageConfidence: mean,
    reached: !split && agreement >= agreementThreshold && roundScore(mean) >= confidenceThreshold,
  };
  return derive(result, agreement * averageConfidence(group), all);
}
