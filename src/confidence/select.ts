import { assertUnit, cut, resolveFloors, roundScore } from "./bands.js";
import { type Confident, cf, derive, from, isMissing, type ValueOf } from "./confident.js";

export const DEFAULT_COALESCE_THRESHOLD = 0.5;

/** The floors of `uncertain`'s bands. */
export interface Bounds {
  high: number;
  medium: number;
}

export const DEFAULT_BOUNDS: Readonly<Bounds> = Object.freeze({ high: 0.8, medium: 0.5 });

export type Band = "high" | "medium" | "low";

export function nonEmpty<X>(xs: readonly X[], name: string): readonly [X, ...X[]] {
  if (xs.length === 0) throw new RangeError(`${name} needs at least one value.`);
  return xs as readonly [X, ...X[]];
}

function outranks(a: Confident<unknown>, b: Confident<unknown>): boolean {
  const missing = isMissing(a.value);
  return missing === isMissing(b.value) ? a.confidence > b.confidence : !missing;
}

/** `best` over an array of any length. */
export function synthesize<X>(xs: readonly X[]): Confident<ValueOf<X>> {
  let winner = from(nonEmpty(xs, "best")[0]);
  for (let index = 1; index < xs.length; index++) {
    const rival = from(xs[index] as X);
    if (outranks(rival, winner)) winner = rival;
  }
  return winner;
}

/** The highest score; the first wins a tie. A missing value never outranks a real one. */
export function best<Xs extends readonly unknown[]>(...xs: Xs): Confident<ValueOf<Xs[number]>> {
  return synthesize<Xs[number]>(xs);
}

/** The first real value that reaches the threshold, and failing that the last real one: the fallback. */
export function coalesce<X>(
  xs: readonly X[],
  threshold: number = DEFAULT_COALESCE_THRESHOLD,
): Confident<ValueOf<X>> {
  assertUnit(threshold, "A threshold");
  const all = nonEmpty(xs, "coalesce").map(from);
  const real = all.filter((x) => !isMissing(x.value));
  return (
    real.find((x) => x.confidence >= threshold) ?? real.at(-1) ?? derive(from(xs.at(-1) as X).value, 0, all)
  );
}

/**
 * Chains a step onto a value. A plain result keeps the input's score, and a confident one is flattened
 * to the lower of the two: a later step cannot be surer than what it was built on.
 */
export function andThen<X, R>(
  x: X,
  step: (value: ValueOf<X>, confidence: number) => R,
): Confident<ValueOf<R>> {
  const input = from(x);
  const returned = step(input.value, input.confidence);
  // A step that returns nothing has still run, on an input of this confidence.
  const output = isMissing(returned) ? cf(returned as ValueOf<R>, 1) : from(returned);
  return derive(output.value, Math.min(input.confidence, output.confidence), [input, output]);
}

/** Runs `step` only if the score reaches the threshold. Otherwise gives undefined at 0, and says why. */
export function gate<X, R>(
  x: X,
  threshold: number,
  step: (value: ValueOf<X>) => R,
): Confident<ValueOf<R> | undefined> {
  assertUnit(threshold, "A threshold");
  const input = from(x);
  if (input.confidence >= threshold) return andThen(x, (value) => step(value));
  const refusal = cf(undefined, 0, { source: "gate", detail: `${input.confidence} is below ${threshold}` });
  return derive(undefined, 0, [input, refusal]);
}

/** The band of a confident value, or of a bare score. */
export function band(x: unknown, bounds: Partial<Bounds> = {}): Band {
  const { high, medium } = resolveFloors(DEFAULT_BOUNDS, bounds);
  const { confidence } = typeof x === "number" ? cf(x, x) : from(x);
  return cut<Band>(
    roundScore(confidence),
    [
      [high, "high"],
      [medium, "medium"],
    ],
    "low",
  );
}

type Handler<X, R> = (value: ValueOf<X>, confidence: number) => R;

/** Calls the handler of the value's band. Its result is chained as by `andThen`, so it cannot raise the score. */
export function uncertain<X, High, Medium, Low>(
  x: X,
  handlers: { high: Handler<X, High>; medium: Handler<X, Medium>; low: Handler<X, Low> },
  bounds: Partial<Bounds> = {},
): Confident<ValueOf<High | Medium | Low>> {
  const name = band(from(x), bounds);
  const handler: Handler<X, High | Medium | Low> | undefined = handlers[name];
  if (!handler) throw new TypeError(`uncertain needs a handler for the "${name}" band.`);
  return andThen(x, handler);
}
