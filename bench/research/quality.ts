import { openStore } from "../../src/platform/store/open.js";
import { addPaths, type ResearchContext, research, scoreClaim, searchKb } from "../../src/research/index.js";
import { containment } from "../../src/text/similarity.js";
import { auroc } from "../measure.js";
import { type LabelledClaim, loadSet, type Paper, sample, textOf, writeCorpus } from "./data.js";

export interface Corpora {
  context: ResearchContext;
  scifact: ReturnType<typeof loadSet>;
  climate: ReturnType<typeof loadSet>;
  /** The SciFact claims that have evidence, and the papers that are left without it. */
  evidenced: LabelledClaim[];
  remaining: Paper[];
}

/** Three knowledge bases: `scifact`, `gaps` (the same without any claim's evidence) and `climate`. */
export async function loadCorpora(): Promise<Corpora> {
  const context = { db: await openStore(":memory:") };
  const [scifact, climate] = [loadSet("scifact"), loadSet("climate_fever")];
  const evidenced = scifact.claims.filter((claim) => claim.evidence.length > 0);
  const gone = new Set(
    evidenced.flatMap((claim) => [...(claim.cited_docs ?? []), ...claim.evidence.map(({ doc }) => doc)]),
  );
  const remaining = scifact.papers.filter((paper) => !gone.has(paper.id));
  for (const [kb, papers] of Object.entries({
    scifact: scifact.papers,
    gaps: remaining,
    climate: climate.papers,
  }))
    await addPaths(context, { kb, paths: [writeCorpus(papers)] });
  return { context, scifact, climate, evidenced, remaining };
}

async function each<T, R>(items: readonly T[], work: (item: T) => Promise<R> | R): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

export function share(flags: readonly boolean[]): string {
  const hits = flags.filter(Boolean).length;
  return `${Math.floor((100 * hits) / flags.length)}% (${hits} of ${flags.length})`;
}

export async function ndcg(
  claims: readonly LabelledClaim[],
  search: (text: string) => Promise<string[]> | string[],
): Promise<string> {
  const gain = (relevant: boolean[]): number =>
    relevant.reduce((sum, hit, rank) => sum + (hit ? 1 / Math.log2(rank + 2) : 0), 0);
  const scores = await each(claims, async ({ claim, cited_docs }) => {
    const cited = [...new Set(cited_docs)];
    return (
      gain((await search(claim)).slice(0, 10).map((doc) => cited.includes(doc))) / gain(cited.map(() => true))
    );
  });
  return (scores.reduce((sum, score) => sum + score, 0) / scores.length).toFixed(3);
}

export function separations(
  claims: readonly LabelledClaim[],
  scores: number[],
  present: number[],
  removed: number[],
): string[] {
  const coverage = [
    ...present.map((score) => ({ score, positive: true })),
    ...removed.map((score) => ({ score, positive: false })),
  ];
  const stance = scores.map((score, index) => ({ score, positive: claims[index]?.label === "SUPPORT" }));
  return [auroc(coverage).toFixed(3), auroc(stance).toFixed(3)];
}

/** nDCG, both AUROCs, verbatim quotes, and how often a stance is taken and right. */
export async function measureClaims(
  { scifact, evidenced: all }: Corpora,
  context: ResearchContext,
  size = all.length,
): Promise<string[]> {
  const evidenced = sample(all, size);
  const texts = new Map(scifact.papers.map((paper) => [paper.id, textOf(paper)]));
  const quotes: { doc: string; quote: string }[] = [];
  const ranking = await ndcg(scifact.claims, async (query) => {
    const { hits } = await searchKb(context, { kb: "scifact", query });
    quotes.push(...hits);
    return hits.map((hit) => hit.doc);
  });
  const present = await each(evidenced, ({ claim }) => scoreClaim(context, { kb: "scifact", text: claim }));
  const removed = await each(evidenced, ({ claim }) => scoreClaim(context, { kb: "gaps", text: claim }));
  quotes.push(...present.flatMap((result) => result.citations));
  const sided = present.flatMap(({ stance }, index) =>
    stance === "supported" || stance === "contradicted"
      ? [(stance === "supported") === (evidenced[index]?.label === "SUPPORT")]
      : [],
  );
  return [
    ranking,
    ...separations(
      evidenced,
      present.map((r) => r.score),
      present.map((r) => r.coverage),
      removed.map((r) => r.coverage),
    ),
    share(quotes.map(({ doc, quote }) => texts.get(doc)?.includes(quote) === true)),
    share(present.map(({ stance }) => stance === "supported" || stance === "contradicted")),
    share(sided),
  ];
}

/** Researches claims whose evidence is gone, and claims whose evidence has under half of their words. */
export async function measureGaps(
  { scifact, evidenced }: Corpora,
  context: ResearchContext,
  size: number,
): Promise<string[]> {
  const papers = new Map(scifact.papers.map((paper) => [paper.id, paper]));
  const reworded = evidenced.filter(({ claim, evidence }) =>
    evidence.every(({ doc, rationales = [] }) =>
      rationales.every(
        (rationale) =>
          containment(claim, rationale.map((at) => papers.get(doc)?.sentences[at]).join(" ")) < 0.5,
      ),
    ),
  );
  const run = (kb: string) => async (item: LabelledClaim) => {
    const { gaps, claims } = await research(context, {
      kb,
      map: `${kb} ${item.id} ${Boolean(context.local)}`,
      instruction: item.claim,
    });
    const cited = claims.flatMap((claim) => claim.citations.map(({ doc }) => doc));
    return {
      limited: gaps.some(({ kind }) => kind === "kb-limitation"),
      found: item.evidence.some(({ doc }) => cited.includes(doc)),
    };
  };
  const removed = await each(sample(evidenced, size), run("gaps"));
  const present = await each(sample(reworded, size), run("scifact"));
  return [
    share(removed.map((r) => r.limited)),
    share(present.map((r) => !r.limited)),
    share(present.map((r) => r.found)),
  ];
}

export async function measureDisputes({ climate }: Corpora, context: ResearchContext): Promise<string[]> {
  const disputed = climate.claims.filter(({ label }) => label === "DISPUTED");
  const others = sample(
    climate.claims.filter(({ label }) => label === "SUPPORT"),
    40,
  );
  const judge = (claims: LabelledClaim[]) =>
    each(claims, ({ claim }) => scoreClaim(context, { kb: "climate", text: claim }));
  const [contested, agreed] = [await judge(disputed), await judge(others)];
  return [
    share(contested.map(({ stance }) => stance === "disputed")),
    share(contested.map(({ band }) => band === "flagged")),
    share(agreed.map(({ stance }) => stance === "disputed")),
  ];
}
