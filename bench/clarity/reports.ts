import { join } from "node:path";
import { readRequest } from "../../src/assess/check/request.js";
import { measureWording, type Wording, type WordingWeights } from "../../src/assess/check/wording.js";
import { WORDING_WEIGHTS } from "../../src/assess/check/wording-weights.js";
import { DATA } from "../../test/support/places.js";
import { readJsonLines } from "../outcomes/runs.js";
import { fitLogistic, rounded } from "../regression.js";

const RIDGE = 3;
/** A feature that fewer reports show keeps the weight that it has. */
const ENOUGH = 20;

export interface Report {
  repository: string;
  text: string;
  isUnclear: boolean;
  wording: Wording;
}

export function loadReports(): Report[] {
  return readJsonLines<{ id: string; text: string; label: number }>(
    join(DATA, "clarity/swebench.jsonl.gz"),
  ).map(({ id, text, label }) => ({
    repository: id.replace(/-\d+$/, ""),
    text,
    isUnclear: label === 1,
    wording: measureWording(readRequest(text)),
  }));
}

/** The base stays as it is: it sets where the bands fall for everyday tasks, of which these are no sample. */
export function fitWording(reports: readonly Report[]): WordingWeights {
  const examples = reports.map(({ wording, isUnclear }) => ({
    features: wording.map(({ value }) => value),
    outcome: isUnclear,
    group: "",
  }));
  const { weights } = fitLogistic(examples, RIDGE);
  const fitted = reports[0].wording.flatMap(({ name }, column) =>
    examples.filter(({ features }) => features[column] > 0).length >= ENOUGH
      ? [[name, rounded(weights[column])]]
      : [],
  );
  return { ...WORDING_WEIGHTS, ...Object.fromEntries(fitted) };
}
