import { openStore } from "../../src/platform/store/open.js";
import { addPaths, type ResearchContext, research, searchKb } from "../../src/research/index.js";
import { containment } from "../../src/text/similarity.js";
import { type LabelledClaim, loadSet, sample, writeCorpus } from "./data.js";

interface Corpora {
  context: ResearchContext;
  scifact: ReturnType<typeof loadSet>;
  /** The SciFact claims that have evidence. */
  evidenced: LabelledClaim[];
}

/** Two knowledge bases: `scifact`, and `gaps`, the same without any claim's evidence. */
export async function loadCorpora(): Promise<Corpora> {
  const context = { db: await openStore(":memory:") };
  const scifact = loadSet("scifact");
  const evidenced = scifact.claims.filter((claim) => claim.evidence.length > 0);
  const gone = new Set(
    evidenced.flatMap((claim) => [...(claim.cited_docs ?? []), ...claim.evidence.map(({ doc }) => doc)]),
  );
  const remaining = scifact.papers.filter((paper) => !gone.has(paper.id));
  for (const [kb, papers] of Object.entries({
    scifact: scifact.papers,
    gaps: remaining,
  }))
    await addPaths(context, { kb, paths: [writeCorpus(papers)] });
  return { context, scifact, evidenced };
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

export function searchedNdcg({ scifact }: Corpora, context: ResearchContext): Promise<string> {
  return ndcg(scifact.claims, async (query) =>
    (await searchKb(context, { kb: "scifact", query })).hits.map((hit) => hit.doc),
  );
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
