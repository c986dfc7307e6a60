// npx tsx bench/outcomes/fit.ts
// Fits the model of strain to the labelled runs, and writes it to src/assess/strain-model.ts.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../test/support/project.js";
import { fitStrain } from "./regression.js";
import { largeAgents, loadRuns } from "./runs.js";

const all = await loadRuns();
const agents = largeAgents(all);
const runs = all.filter(({ agent }) => agents.includes(agent));
const { base, terms } = fitStrain(runs);
const lines = Object.entries(terms).map(
  ([name, { weight, typical }]) => `    ${name}: { weight: ${weight}, typical: ${typical} },`,
);

writeFileSync(
  join(ROOT, "src/assess/strain-model.ts"),
  `// Written by bench/outcomes/fit.ts, from ${runs.length} labelled runs of ${agents.length} coding agents.
import type { StrainModel } from "./strain.js";

export const STRAIN_MODEL: StrainModel = {
  base: ${base},
  terms: {
${lines.join("\n")}
  },
};
`,
);
