import { describe, expect, it } from "vitest";
import { fc } from "../../test/support/seeded.js";
import * as c from "./index.js";

const score = fc.double({ min: 0, max: 1, noNaN: true }).map(Math.abs);
const confident = fc
  .tuple(fc.integer({ min: 0, max: 3 }), score, fc.uuid())
  .map(([v, s, source]) => c.cf(v, s, source));
const some = fc.array(confident, { minLength: 1, maxLength: 8 });
const missing = fc.constantFrom(null, undefined, c.cf(undefined, 1), c.cf(null, 1));
const sources = (x) => x.provenance.map((entry) => entry.source);
const law = (name, ...args) => it(name, () => fc.assert(fc.property(...args)));

const combiners = {
  chain: (xs) => c.chain(...xs),
  lift: (xs) => c.lift((...values) => values.length)(...xs),
  and: (xs) => xs.reduce((a, b) => c.and(a, b)),
  or: (xs) => xs.reduce((a, b) => c.or(a, b)),
  andThen: (xs) => xs.reduce((a, b) => c.andThen(a, () => b)),
  minimum: c.minimum,
  product: c.product,
  weightedMean: (xs) => c.weightedMean(xs),
  average: c.average,
  weightedAverage: c.weightedAverage,
  majorityVote: (xs) => c.majorityVote(xs),
  consensus: (xs) => c.consensus(xs),
};

describe.each(Object.entries(combiners))("%s", (_name, combine) => {
  law("keeps the provenance of every input", some, (xs) => {
    expect(new Set(sources(combine(xs)))).toEqual(new Set(xs.flatMap(sources)));
  });
  law("is never surer than its surest input", some, (xs) => {
    const { confidence } = combine(xs);
    expect(confidence).toBeGreaterThanOrEqual(0);
    expect(confidence).toBeLessThanOrEqual(c.best(...xs).confidence + 1e-12);
  });
});

describe("selection", () => {
  law("best returns one of its inputs whole, with the highest score", some, (xs) => {
    expect(xs).toContain(c.best(...xs));
    expect(c.best(...xs).confidence).toBe(Math.max(...xs.map(c.conf)));
  });
  law("best is associative", confident, confident, confident, (x, y, z) => {
    expect(c.best(c.best(x, y), z)).toBe(c.best(x, c.best(y, z)));
  });
  law("a missing value never outranks a real one", confident, missing, score, (x, none, threshold) => {
    for (const xs of [
      [x, none],
      [none, x],
    ]) {
      expect(c.best(...xs)).toBe(x);
      expect(c.coalesce(xs, threshold)).toBe(x);
      expect(c.majorityVote([...xs, none]).value).toBe(x.value);
    }
  });
  law(
    "a gate runs its step exactly when the score reaches the threshold",
    confident,
    score,
    (x, threshold) => {
      const result = c.gate(x, threshold, () => "ran");
      const open = x.confidence >= threshold;
      expect([result.value, result.confidence]).toEqual(open ? ["ran", x.confidence] : [undefined, 0]);
      expect(sources(result)).toContain(sources(x)[0]);
    },
  );
  law("a handler of uncertain cannot raise the score", confident, confident, (x, y) => {
    const result = c.uncertain(x, { high: () => y, medium: () => y, low: () => y });
    expect(result).toEqual(c.chain(x, y));
  });
});

describe("chaining", () => {
  const step = fc.func(confident);
  law("has a certain value as its identity on both sides", confident, step, (x, f) => {
    expect(c.andThen(c.cf(x.value, 1), (v) => f(v))).toEqual(f(x.value));
    expect(c.andThen(x, (v) => c.cf(v, 1))).toEqual(x);
  });
  law("is associative", confident, step, step, (x, f, g) => {
    const left = c.andThen(
      c.andThen(x, (v) => f(v)),
      (v) => g(v),
    );
    expect(left).toEqual(c.andThen(x, (v) => c.andThen(f(v), (w) => g(w))));
  });
  law("lifting preserves composition", confident, (x) => {
    const [double, next] = [(n) => n * 2, (n) => n + 1];
    expect(c.lift(next)(c.lift(double)(x))).toEqual(c.lift((n) => next(double(n)))(x));
  });
});

describe("aggregation", () => {
  law("product <= minimum <= weighted mean", some, (xs) => {
    const mean = c.weightedMean(
      xs,
      xs.map((x) => x.value + 1),
    );
    expect(c.product(xs).confidence).toBeLessThanOrEqual(c.minimum(xs).confidence);
    expect(c.minimum(xs).confidence).toBeLessThanOrEqual(mean.confidence + 1e-12);
  });
  law("the order of the votes does not change the score", some, (xs) => {
    expect(c.majorityVote(xs.toReversed()).confidence).toBeCloseTo(c.majorityVote(xs).confidence, 12);
  });
  law("a tie is not a consensus", fc.array(score, { minLength: 1, maxLength: 5 }), (scores) => {
    const votes = scores.flatMap((s) => [c.cf("a", s), c.cf("b", 1)]);
    const result = c.consensus(votes, { agreementThreshold: 0, confidenceThreshold: 0 });
    expect(result.value).toMatchObject({ status: "split", reached: false, winner: undefined });
  });
});

describe("the policy", () => {
  const policy = fc.tuple(score, score, score).map((floors) => {
    const [escalateBelow, retryBelow, accept] = floors.sort((a, b) => a - b);
    return { accept, retryBelow, escalateBelow };
  });
  law("never accepts failed or unsettled work", score, policy, (s, p) => {
    expect(c.decide(s, p, { failed: true }).action).not.toBe("accept");
    expect(c.decide(null, p).action).toBe("escalate");
  });
  law("never treats a higher score worse", score, score, policy, (a, b, p) => {
    const rank = (s) => ["escalate", "retry", "accept"].indexOf(c.decide(s, p).action);
    expect(rank(Math.max(a, b))).toBeGreaterThanOrEqual(rank(Math.min(a, b)));
  });
  law("never retries past the cap", score, policy, fc.nat(5), (s, p, maxRetries) => {
    expect(c.decide(s, { ...p, maxRetries }, { retries: maxRetries }).action).not.toBe("retry");
  });
});
