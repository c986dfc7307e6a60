import { expect, it } from "vitest";
import { lowerBound, sampleNeeded, upperBound } from "./interval.js";

function chanceOfAtMost(count, of, share) {
  let term = (1 - share) ** of;
  let sum = term;
  for (let k = 1; k <= count; k++) {
    term *= ((of - k + 1) / k) * (share / (1 - share));
    sum += term;
  }
  return sum;
}

it.each([
  [0, 1],
  [0, 59],
  [3, 20],
  [19, 20],
  [40, 1000],
])("bounds %i of %i where the binomial's tails equal the risk", (count, of) => {
  expect(chanceOfAtMost(count, of, upperBound(count, of, 0.05))).toBeCloseTo(0.05, 6);
  if (count > 0) expect(1 - chanceOfAtMost(count - 1, of, lowerBound(count, of, 0.05))).toBeCloseTo(0.05, 6);
});

it("rules nothing out without outcomes", () => {
  expect([lowerBound(0, 0, 0.05), upperBound(0, 0, 0.05)]).toEqual([0, 1]);
});

it("needs 59 clean outcomes to show 5%, and no number will do for a share above it", () => {
  expect(sampleNeeded(0, 0.05, 0.05)).toBe(59);
  expect(sampleNeeded(0.06, 0.05, 0.05)).toBe(Number.POSITIVE_INFINITY);
});
