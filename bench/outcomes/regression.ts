import type { Difficulty, DifficultyModel } from "../../src/assess/difficulty.js";
import type { Run } from "./runs.js";

const NAMES: readonly (keyof Difficulty)[] = [
  "effort",
  "setbacks",
  "installs",
  "rounds",
  "deliberations",
  "branches",
];
const RIDGE = 40;
const STEPS = 400;
const RATE = 0.8;

const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;
const rounded = (value: number): number => Number(value.toFixed(2));

/**
 * Ridge logistic regression with weights that cannot be negative. Each agent gets an intercept of its
 * own during the fit, so that no count is rewarded for telling agents apart. Those are then thrown away.
 */
export function fitDifficulty(runs: readonly Run[]): DifficultyModel {
  const logs = runs.map(({ observations: { difficulty } }) =>
    NAMES.map((name) => (difficulty[name] === null ? null : Math.log1p(difficulty[name]))),
  );
  const typical = NAMES.map((_, column) => mean(logs.flatMap((row) => row[column] ?? [])));
  const rows = logs.map((row) => row.map((value, column) => (value === null ? 0 : value - typical[column])));
  const agents = [...new Set(runs.map(({ agent }) => agent))];
  const intercepts = agents.map(() => 0);
  const weights = NAMES.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const slopes = weights.map((weight) => RIDGE * weight);
    const shifts = agents.map(() => 0);
    runs.forEach(({ agent, resolved }, index) => {
      const group = agents.indexOf(agent);
      const logit = rows[index].reduce(
        (sum, value, column) => sum + value * weights[column],
        intercepts[group],
      );
      const error = 1 / (1 + Math.exp(-logit)) - (resolved ? 0 : 1);
      shifts[group] += error;
      for (const [column, value] of rows[index].entries()) slopes[column] += error * value;
    });
    for (const [column, slope] of slopes.entries())
      weights[column] = Math.max(0, weights[column] - (RATE * slope) / runs.length);
    for (const [group, shift] of shifts.entries())
      intercepts[group] -= (RATE * agents.length * shift) / runs.length;
  }
  const terms = NAMES.map((name, column) => [
    name,
    { weight: rounded(weights[column]), typical: rounded(typical[column]) },
  ]);
  return { base: rounded(mean(intercepts)), terms: Object.fromEntries(terms) };
}
