/** The logarithm of the gamma function, by Stirling's series after shifting `x` up to where that is accurate. */
function logGamma(x: number): number {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5);
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series;
}

/** The distribution function of Beta(a, b), by its hypergeometric series on the side where the terms shrink. */
function betaCdf(x: number, a: number, b: number): number {
  if (x > (a + 1) / (a + b + 2)) return 1 - betaSeries(1 - x, b, a);
  return betaSeries(x, a, b);
}

function betaSeries(x: number, a: number, b: number): number {
  let sum = 0;
  for (let n = 0, term = 1; term > sum * 1e-13; n++) {
    sum += term;
    term *= (x * (a + b + n)) / (a + 1 + n);
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return (Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta) * sum) / a;
}

/** Clopper and Pearson's bound: the true share exceeds it with a chance of `risk` at most. Counts may be fractional. */
export function upperBound(count: number, of: number, risk: number): number {
  if (count >= of) return 1;
  let [low, high] = [0, 1];
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (betaCdf(middle, count + 1, of - count) < 1 - risk) low = middle;
    else high = middle;
  }
  return high;
}

export function lowerBound(count: number, of: number, risk: number): number {
  return 1 - upperBound(of - count, of, risk);
}

/** More outcomes than anyone will gather. */
const MAX_SAMPLE = 2 ** 24;

/** The sample size at which an observed `share` would be shown to be under `bound`. Infinity if none would do. */
export function sampleNeeded(share: number, bound: number, risk: number): number {
  if (share >= bound) return Number.POSITIVE_INFINITY;
  const enough = (size: number): boolean => betaCdf(bound, share * size + 1, (1 - share) * size) >= 1 - risk;
  let [low, high] = [0, 1];
  while (high < MAX_SAMPLE && !enough(high)) [low, high] = [high, high * 2];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (enough(middle)) high = middle;
    else low = middle;
  }
  return high;
}
