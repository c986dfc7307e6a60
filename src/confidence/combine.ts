import { assertUnit } from "./bands.js";
import { type Confident, derive, from, isMissing, type MaybeConfident, type ValueOf } from "./confident.js";
import { nonEmpty } from "./select.js";

export function lowest(xs: readonly Confident<unknown>[]): number {
  return xs.reduce((low, x) => Math.min(low, x.confidence), 1);
}

type Last<Xs extends readonly unknown[]> = Xs extends readonly [...unknown[], infer X] ? X : Xs[number];

/** The last value, at the score of the weakest link. */
export function chain<Xs extends readonly unknown[]>(...xs: Xs): Confident<ValueOf<Last<Xs>>> {
  const links = nonEmpty(xs, "chain").map(from);
  return derive(links.at(-1)?.value as ValueOf<Last<Xs>>, lowest(links), links);
}

/** JavaScript's `&&` on the values, at the lower score. */
export function and<A, B>(a: A, b: B): Confident<ValueOf<A> | ValueOf<B>> {
  const [left, right] = [from(a), from(b)];
  return derive(left.value && right.value, lowest([left, right]), [left, right]);
}

/** JavaScript's `||` on the values. The operand that is returned keeps its own score. */
export function or<A, B>(a: A, b: B): Confident<ValueOf<A> | ValueOf<B>> {
  const [left, right] = [from(a), from(b)];
  const chosen = left.value ? left : right;
  // Two operands that say the same thing vouch for each other.
  const confidence = Object.is(left.value, right.value)
    ? Math.max(left.confidence, right.confidence)
    : chosen.confidence;
  return derive<ValueOf<A> | ValueOf<B>>(chosen.value, confidence, [left, right]);
}

/** Makes a plain function take confident arguments. Its result carries the lowest of their scores. */
export function lift<Args extends readonly unknown[], R>(
  fn: (...args: Args) => R,
): (...args: { [K in keyof Args]: MaybeConfident<Args[K]> }) => Confident<R> {
  return (...args) => {
    const inputs = (args as readonly unknown[]).map(from);
    return derive(fn(...(inputs.map((input) => input.value) as unknown as Args)), lowest(inputs), inputs);
  };
}

type Operator<In, Out> = (a: MaybeConfident<In>, b: MaybeConfident<In>) => Confident<Out>;

/** A result that is no finite number, as from dividing by zero, scores 0. */
function arithmetic(fn: (a: number, b: number) => number): Operator<number, number> {
  return (a, b) => {
    const result = lift(fn)(a, b);
    return typeof result.value === "number" && !Number.isFinite(result.value)
      ? { ...result, confidence: 0 }
      : result;
  };
}

export const add: Operator<number, number> = arithmetic((a, b) => a + b);
export const sub: Operator<number, number> = arithmetic((a, b) => a - b);
export const mul: Operator<number, number> = arithmetic((a, b) => a * b);
export const div: Operator<number, number> = arithmetic((a, b) => a / b);
export const eq: Operator<unknown, boolean> = lift((a: unknown, b: unknown) => a === b);
export const neq: Operator<unknown, boolean> = lift((a: unknown, b: unknown) => a !== b);
export const gt: Operator<number, boolean> = lift((a: number, b: number) => a > b);
export const gte: Operator<number, boolean> = lift((a: number, b: number) => a >= b);
export const lt: Operator<number, boolean> = lift((a: number, b: number) => a < b);
export const lte: Operator<number, boolean> = lift((a: number, b: number) => a <= b);

/** Looks up a dotted path. On a miss the value is undefined, and each unresolved hop multiplies the score by the penalty. */
export function prop(
  x: unknown,
  path: string | readonly (string | number)[],
  { missingPenalty = 0.5 }: { missingPenalty?: number } = {},
): Confident<unknown> {
  assertUnit(missingPenalty, "missingPenalty");
  const input = from(x);
  const keys = typeof path === "string" ? path.split(".").filter(Boolean) : path;
  let value = input.value;
  for (const [hop, key] of keys.entries()) {
    if (isMissing(value) || !(key in Object(value))) {
      return derive(undefined, input.confidence * missingPenalty ** (keys.length - hop), [input]);
    }
    value = (value as Record<string | number, unknown>)[key];
  }
  return derive(value, input.confidence, [input]);
}
