import type { Difficulty, DifficultyModel } from "../../src/assess/difficulty.js";
import { fitLogistic, mean, rounded } from "../regression.js";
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

/** Each agent gets an intercept of its own during the fit. Those are then thrown away. */
export function fitDifficulty(runs: readonly Run[]): DifficultyModel {
  const logs = runs.map(({ observations: { difficulty } }) =>
    NAMES.map((name) => (difficulty[name] === null ? null : Math.log1p(difficulty[name]))),
  );
  const typical = NAMES.map((_, column) => mean(logs.flatMap((row) => row[column] ?? [])));
  const rows = logs.map((row) => row.map((value, column) => (value === null ? 0 : value - typical[column])));
  const examples = runs.map(({ agent, resolved }, index) => ({
    features: rows[index],
    outcome: !resolved,
    group: agent,
  }));
  const { base, weights } = fitLogistic(examples, RIDGE);
  const terms = NAMES.map((name, column) => [
    name,
    { weight: rounded(weights[column]), typical: rounded(typical[column]) },
  ]);
  return { base: rounded(base), terms: Object.fromEntries(terms) };
}
