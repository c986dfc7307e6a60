// The first run embeds both corpora and runs the entailment model: about 35 minutes on one core.
// Their answers are kept under .cache/research, and later runs take about 3 minutes.
import { markdownTable } from "./measure.js";
import { bareIndex } from "./research/bm25.js";
import { cachedModels } from "./research/cached-models.js";
import {
  loadCorpora,
  measureClaims,
  measureDisputes,
  measureGaps,
  ndcg,
  separations,
} from "./research/quality.js";

const LEVEL_2_CLAIMS = 169;
const GAP_SAMPLES = [150, 20] as const;

function rows(labels: readonly string[], ...columns: (readonly string[])[]): string[][] {
  return labels.map((label, index) => [label, ...columns.map((column) => column[index] ?? "")]);
}

export default async function measure(): Promise<string> {
  const corpora = await loadCorpora();
  const { scifact, evidenced, remaining, context: words } = corpora;
  const models = { ...words, local: await cachedModels() };
  const [whole, gaps] = [bareIndex(scifact.papers), bareIndex(remaining)];
  const present = evidenced.map(({ claim }) => whole.confidence(claim));
  const baseline = [
    await ndcg(scifact.claims, (text) => whole.search(text).map(({ id }) => id)),
    ...separations(
      evidenced,
      present,
      present,
      evidenced.map(({ claim }) => gaps.confidence(claim)),
    ),
  ];
  const claims = rows(
    [
      "nDCG@10",
      "`coverage` AUROC, evidence present against removed",
      "`score` AUROC, SUPPORT against CONTRADICT",
      "Quotes found verbatim in their source",
      "Claims called `supported` or `contradicted`",
      "Of those, on the annotators' side",
    ],
    baseline,
    await measureClaims(corpora, words),
    ["0.68", "0.80", "0.72", "100%"],
    await measureClaims(corpora, models, LEVEL_2_CLAIMS),
    ["0.72", "0.85", "0.85", "100%"],
  );
  const others = [
    ...rows(
      [
        "Evidence removed: ends as a `kb-limitation`",
        "Evidence in other words: does not end as one",
        "Evidence in other words: its paper is cited on the map",
      ],
      await measureGaps(corpora, words, GAP_SAMPLES[0]),
      await measureGaps(corpora, models, GAP_SAMPLES[1]),
    ),
    ...rows(
      [
        "CLIMATE-FEVER's disputed claims that come out `disputed`",
        "The same, flagged for review",
        "Its supported claims that come out `disputed`",
      ],
      await measureDisputes(corpora, words),
      await measureDisputes(corpora, models),
    ),
  ];
  return `## Research

SciFact (Wadden and colleagues, 2020): ${scifact.papers.length} abstracts, searched with the ${scifact.claims.length} claims of its training split, of which ${evidenced.length} have evidence marked by its expert annotators. To remove evidence, all of those claims' papers are taken out at once. The baseline is FTS5's BM25 in the same run; for the AUROCs, its top score over the query's summed IDF. Level 2 uses the default pair, and scores an evenly spaced sample of ${LEVEL_2_CLAIMS} of those claims; its nDCG is over all. Weights and thresholds were chosen on these same claims, so expect a little less on others.

${markdownTable(["Measure", "BM25", "Level 1", "Target", "Level 2", "Target"], claims)}

For gaps, each claim is given to \`research\` as its instruction, on evenly spaced samples. "In other words" means that no marked rationale has half of the claim's words. Disputes are scored against all ${corpora.climate.papers.length} sentences of CLIMATE-FEVER (Diggelmann and colleagues, 2020). These have no targets.

${markdownTable(["Measure", "Level 1", "Level 2"], others)}
`;
}
