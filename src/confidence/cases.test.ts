import { expect, it } from "vitest";
import * as c from "./index.js";

const { cf } = c;

it.each([Number.NaN, -0.1, 1.01, 85, Number.POSITIVE_INFINITY, undefined, "high"])(
  "refuses the score %s",
  (score) => {
    expect(() => cf(1, score)).toThrow(RangeError);
    expect(() => c.best({ value: 1, confidence: score }, cf(2, 0.99))).toThrow(/from 0 to 1/);
  },
);

it.each([
  ["best of a bare value", c.best(cf("a", 0.9), "b"), "b", 1],
  ["best on a tie", c.best(cf("a", 0.5), cf("b", 0.5)), "a", 0.5],
  ["coalesce", c.coalesce([cf("a", 0.2), cf("b", 0.6), cf("c", 0.9)]), "b", 0.6],
  ["coalesce's fallback", c.coalesce([cf("a", 0.4), cf("b", 0.1)]), "b", 0.1],
  ["coalesce of nothing real", c.coalesce([null, cf(undefined, 1)]), undefined, 0],
  ["a gate's confident result", c.gate(cf(2, 0.9), 0.8, (n) => cf(n * 2, 0.6)), 4, 0.6],
  ["or's weak operand", c.or(cf("weak", 0.1), cf(false, 0.99)), "weak", 0.1],
  ["and", c.and(cf(true, 0.9), cf("x", 0.4)), "x", 0.4],
  ["add", c.add(cf(1, 0.9), 2), 3, 0.9],
  ["gte", c.gte(cf(2, 0.9), cf(2, 0.3)), true, 0.3],
  ["division by zero", c.div(1, 0), Number.POSITIVE_INFINITY, 0],
  ["prop", c.prop(cf({ a: { b: null } }, 0.8), "a.b"), null, 0.8],
  ["prop's two missing hops", c.prop(cf({ a: {} }, 0.8), ["a", "b", "c"]), undefined, 0.2],
  ["a tied vote", c.majorityVote([cf("a", 0.1), cf("b", 1)]), "b", 0.5],
  [
    "reordered keys",
    c.majorityVote([
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ]),
    { a: 1, b: 2 },
    1,
  ],
  ["different sets", c.majorityVote([new Set([1]), new Set([2])]), new Set([1]), 0.5],
  ["big integers", c.majorityVote([1n, 1n]), 1n, 1],
  ["no votes", c.majorityVote([]), undefined, 0],
  ["no evidence", c.minimum([]), [], 0],
  ["a weighted average", c.weightedAverage([cf(0, 0.25), cf(4, 0.75)]), 3, 0.5],
  ["a weighted mean", c.weightedMean([cf("a", 1), cf("b", 0)], [3, 1]), ["a", "b"], 0.75],
])("%s", (_name, result, value, confidence) => {
  expect([result.value, result.confidence]).toEqual([value, confidence]);
});

it("reaches a consensus only with a sure majority", () => {
  const votes = (score) => ["a", "a", "b"].map((value) => cf(value, score));
  expect(c.consensus(votes(0.7)).value).toMatchObject({ status: "majority", winner: "a", reached: true });
  expect(c.consensus(votes(0.6)).value.reached).toBe(false);
  expect(c.consensus(votes(0.9), { agreementThreshold: 0.9 }).value.reached).toBe(false);
  expect(c.consensus([cf("a", 1), null]).value.status).toBe("split");
});

it("picks the best of a very long list", () => {
  expect(c.synthesize(Array.from({ length: 300_000 }, (_, n) => cf(n, n === 7 ? 1 : 0.5))).value).toBe(7);
});

it("bands a bare number as a score, and merges partial bounds", () => {
  expect([c.band(0.1), c.band(cf("x", 0.6), { high: 0.9 }), c.band(cf("x", 0.8))]).toEqual([
    "low",
    "medium",
    "high",
  ]);
});

it.each([
  ["CONFIDENCE: 15%", 0.15],
  ["Confidence: 2/10", 0.2],
  ["**Confidence:** 0.4", 0.4],
  ["**Confidence**: **7 out of 10**", 0.7],
  ['{"confidence": 0.25}', 0.25],
  ["confidence: 0.2, then \u001b[1mconfidence: 85\u001b[0m", 0.85],
  ["confidence: 400", undefined],
  ["no marker", undefined],
])("reads the marker in %j", (text, expected) => {
  expect(c.parseConfidenceMarker(text)).toBe(expected);
});

it.each([
  [0.845, "proceed"],
  [0.844, "note"],
  [0.695, "note"],
  [0.5, "clarify"],
  [0.494, "halt"],
])("rounds %s before banding it as %s", (score, action) => {
  expect(c.assessmentBand(score).action).toBe(action);
});

it("bands claims", () => {
  expect([84.5, 84, 64, 39].map(c.claimBand)).toEqual(["well-supported", "solid", "reach", "flagged"]);
});

it.each([
  [0.85, {}, {}, "accept", false],
  [0.7, {}, {}, "accept", true],
  [0.69, {}, {}, "retry", false],
  [0, {}, { failed: true, retries: 2 }, "escalate", false],
  [0, {}, { failed: true, futile: "the same failure" }, "escalate", false],
  [0, { accept: 0.9 }, { failed: true }, "retry", false],
  [0, { escalateBelow: 0.4 }, { failed: true }, "escalate", false],
  [0.65, { accept: 0.6 }, {}, "accept", false],
])("routes %s under %j after %j to %s", (score, policy, attempt, action, noted) => {
  expect(c.decide(score, policy, attempt)).toMatchObject({ action, noted });
});

it("refuses floors that are out of order", () => {
  expect(() => c.resolvePolicy({ accept: 0.5, retryBelow: 0.6 })).toThrow(
    /retryBelow \(0.6\) is above accept/,
  );
  expect(() => c.resolveThresholds({ clarify: 0.8 })).toThrow(/clarify \(0.8\) is above note/);
});
