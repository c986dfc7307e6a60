// npx tsx bench/outcomes/fit.ts
// Fits the model of difficulty to the labelled runs, and writes it to src/assess/difficulty-model.ts.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../test/support/project.js";
import { fitDifficulty } from "./regression.js";
import { largeAgents, loadRuns } from "./runs.js";

const all = await loadRuns();
const agents = largeAgents(all);
const runs = all.filter(({ agent }) => agents.includes(agent));
const { base, terms } = fitDifficulty(runs);
const lines = Object.entries(terms).map(
  ([name, { weight, typical }]) => `    ${name}: { weight: ${weight}, typical: ${typical} },`,
);

writeFileSync(
  join(ROOT, "src/assess/difficulty-model.ts"),
  `// Written by bench/outcomes/fit.ts, from ${runs.length} labelled runs of ${agents.length} coding agents.

export const DIFFICULTY_MODEL = {
  base: ${base},
  terms: {
${lines.join("\n")}
  },
};
`,
);
