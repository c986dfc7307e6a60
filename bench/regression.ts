const STEPS = 400;
const RATE = 0.8;

export interface Example {
  features: readonly number[];
  outcome: boolean;
  /** Each group gets an intercept of its own, so that no feature is rewarded for telling groups apart. */
  group: string;
}

export const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;
export const rounded = (value: number): number => Number(value.toFixed(2));

/** Ridge logistic regression with weights that cannot be negative. `base` is the mean of the groups' intercepts. */
export function fitLogistic(
  examples: readonly Example[],
  ridge: number,
): { base: number; weights: number[] } {
  const groups = [...new Set(examples.map(({ group }) => group))];
  const intercepts = groups.map(() => 0);
  const weights = examples[0].features.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const slopes = weights.map((weight) => ridge * weight);
    const shifts = groups.map(() => 0);
    for (const { features, outcome, group } of examples) {
      const at = groups.indexOf(group);
      const logit = features.reduce((sum, value, column) => sum + value * weights[column], intercepts[at]);
      const error = 1 / (1 + Math.exp(-logit)) - Number(outcome);
      shifts[at] += error;
      for (const [column, value] of features.entries()) slopes[column] += error * value;
    }
    for (const [column, slope] of slopes.entries())
      weights[column] = Math.max(0, weights[column] - (RATE * slope) / examples.length);
    for (const [at, shift] of shifts.entries())
      intercepts[at] -= (RATE * groups.length * shift) / examples.length;
  }
  return { base: mean(intercepts), weights };
}
