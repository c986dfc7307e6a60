// The first run takes about 10 minutes on one core. The models' answers are kept, so later runs take about 2.
import { openStore } from "../src/platform/store/open.js";
import type { ResearchContext } from "../src/research/index.js";
import { type Figures, measureDisputes, measurePapers, measureScifact, measureWice } from "./claims/sets.js";
import { markdownTable } from "./measure.js";
import { cachedModels } from "./research/cached-models.js";

const TARGETS: Figures = {
  "WiCE, wholly supported or not: balanced accuracy": "0.75",
  "SciFact: `score` AUROC, SUPPORT against CONTRADICT": "0.85",
  "SciFact: `coverage` AUROC, evidence present against removed": "0.85",
  "CLIMATE-FEVER: disputed, and called so": "35%",
  "CLIMATE-FEVER: not disputed, yet called so": "under 10%",
};

async function measureLevel(context: ResearchContext): Promise<Figures> {
  return {
    ...(await measureWice(context, "held out")),
    ...(await measureScifact(context)),
    ...(await measureDisputes(context, "held out")),
    ...(await measurePapers(context)),
  };
}

function section(words: Figures, models: Figures): string {
  const rows = Object.keys(models).map((label) => [
    label,
    words[label] ?? "",
    models[label] ?? "",
    TARGETS[label] ?? "",
  ]);
  return `## Claims and fact checks

- **WiCE** (Kamoi and colleagues, 2023): Wikipedia sentences, each held against the page that it cites, with labels by its annotators. The judge's thresholds were chosen on one half, and these figures are from the other. "Called so" is the \`stance\`; a sentence passes without a look if its \`verdict\` is \`supported\` too.
- **SciFact** (Wadden and colleagues, 2020): an evenly spaced sample of the claims with evidence marked by its expert annotators, scored against all of its abstracts, and some again with those claims' papers removed. The thresholds for opposition were chosen on this set, so expect a little less on others.
- **CLIMATE-FEVER** (Diggelmann and colleagues, 2020): claims that its annotators found evidence both for and against, and a sample of the others, scored against all of its sentences. These are from the half that was not looked at.
- **Four papers**: claims about four PDFs, written and labelled by a model, and used in development. Each false one is a true one with a changed number, name, direction or role.

${markdownTable(["Measure", "Level 1", "Level 2", "Target"], rows)}
`;
}

export default async function measure(): Promise<string> {
  const db = await openStore(":memory:");
  return section(await measureLevel({ db }), await measureLevel({ db, local: await cachedModels() }));
}
