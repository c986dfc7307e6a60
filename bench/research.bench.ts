// The first run embeds the corpus and runs the models: about 10 minutes on one core. Their outputs are kept.
import { markdownTable } from "./measure.js";
import { bareIndex } from "./research/bm25.js";
import { cachedModels } from "./research/cached-models.js";
import { loadCorpora, measureGaps, ndcg, searchedNdcg } from "./research/quality.js";

const GAP_SAMPLES = [150, 20] as const;

export default async function measure(): Promise<string> {
  const corpora = await loadCorpora();
  const { scifact, evidenced, context: words } = corpora;
  const models = { ...words, local: await cachedModels() };
  const bare = bareIndex(scifact.papers);
  const ranking = [
    "nDCG@10",
    await ndcg(scifact.claims, (text) => bare.search(text).map(({ id }) => id)),
    await searchedNdcg(corpora, words),
    await searchedNdcg(corpora, models),
    "0.76",
  ];
  const levels = [
    await measureGaps(corpora, words, GAP_SAMPLES[0]),
    await measureGaps(corpora, models, GAP_SAMPLES[1]),
  ];
  const gaps = [
    "Evidence removed: ends as a `kb-limitation`",
    "Evidence in other words: does not end as one",
    "Evidence in other words: its paper is cited on the map",
  ].map((label, at) => [label, ...levels.map((level) => level[at] ?? "")]);
  return `## Search and gaps

SciFact (Wadden and colleagues, 2020): ${scifact.papers.length} abstracts, searched with the ${scifact.claims.length} claims of its training split, of which ${evidenced.length} have evidence marked by its expert annotators. The baseline is FTS5's BM25 in the same run. The search's weights were chosen on these same claims, so expect a little less on others.

${markdownTable(["Measure", "BM25", "Level 1", "Level 2", "Target"], [ranking])}

For gaps, each claim is given to \`research\` as its instruction, on evenly spaced samples. To remove evidence, all of those claims' papers are taken out at once. "In other words" means that no marked rationale has half of the claim's words. These have no targets.

${markdownTable(["Measure", "Level 1", "Level 2"], gaps)}
`;
}
