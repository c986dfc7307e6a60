import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { verdictOf } from "../../src/research/factcheck/check-sentence.js";
import { addPaths, type ClaimScore, type ResearchContext, scoreClaim } from "../../src/research/index.js";
import { cleanText } from "../../src/research/input.js";
import { openKb } from "../../src/research/kb/open.js";
import { judgeClaim } from "../../src/research/scoring/claim.js";
import { DATA } from "../../test/support/places.js";
import { auroc } from "../measure.js";
import { loadSet, sample, textOf, writeCorpus } from "../research/data.js";
import { PAPERS } from "./paper-claims.js";

/** Figures by their label. */
export type Figures = Record<string, string>;

/** Thresholds were chosen on the even places of each sample. The odd ones were only measured. */
export type Half = "fitted" | "held out";

const SCIFACT_CLAIMS = 169;
const WITHOUT_EVIDENCE = 30;
const OTHER_CLIMATE_CLAIMS = 200;

function halfOf<T>(items: readonly T[], half: Half): T[] {
  return items.filter((_, index) => index % 2 === (half === "fitted" ? 0 : 1));
}

function share(flags: readonly boolean[]): string {
  const hits = flags.filter(Boolean).length;
  return `${Math.round((100 * hits) / flags.length)}% (${hits} of ${flags.length})`;
}

async function scoreAll(
  context: ResearchContext,
  kb: string,
  texts: readonly string[],
): Promise<ClaimScore[]> {
  const scores: ClaimScore[] = [];
  for (const text of texts) scores.push(await scoreClaim(context, { kb, text }));
  return scores;
}

/** Each sentence is held against the page that it cites, as in a draft, with all of the pages in one knowledge base. */
export async function measureWice(context: ResearchContext, half: Half): Promise<Figures> {
  const lines = gunzipSync(readFileSync(join(DATA, "reading/wice.jsonl.gz")))
    .toString()
    .trim()
    .split("\n");
  const all: { id: string; claim: string; label: string; source: string[] }[] = lines.map((line) =>
    JSON.parse(line),
  );
  const pages = all.map(({ id, source }) => ({ id, title: "", sentences: [source.join("\n\n")] }));
  await addPaths(context, { kb: "wice", paths: [writeCorpus(pages)] });
  const kb = await openKb(context, "wice");
  const rows: { positive: boolean; called: boolean; passed: boolean; found: boolean }[] = [];
  for (const { id, claim: text, label } of halfOf(all, half)) {
    const { claim } = await judgeClaim(kb, cleanText(text, "claim"), { docs: [id] });
    rows.push({
      positive: label === "supported",
      called: claim.stance === "supported",
      passed: verdictOf(claim) === "supported",
      found: verdictOf(claim) === "unconfirmed",
    });
  }
  const [wholly, others] = [
    rows.filter(({ positive }) => positive),
    rows.filter(({ positive }) => !positive),
  ];
  const rate = (some: typeof rows): number => some.filter(({ called }) => called).length / some.length;
  return {
    "WiCE, wholly supported or not: balanced accuracy": ((rate(wholly) + 1 - rate(others)) / 2).toFixed(2),
    "WiCE: wholly supported, and called so": share(wholly.map(({ called }) => called)),
    "WiCE: not wholly supported, yet called so": share(others.map(({ called }) => called)),
    "WiCE: wholly supported, and called `unconfirmed`": share(wholly.map(({ found }) => found)),
    "WiCE: not wholly supported, and called `unconfirmed`": share(others.map(({ found }) => found)),
    "WiCE: wholly supported, and passed without a look": share(wholly.map(({ passed }) => passed)),
    "WiCE: not wholly supported, yet passed without a look": share(others.map(({ passed }) => passed)),
  };
}

export async function measureScifact(context: ResearchContext): Promise<Figures> {
  const { papers, claims } = loadSet("scifact");
  const evidenced = claims.filter(({ evidence }) => evidence.length > 0);
  const gone = new Set(
    evidenced.flatMap((claim) => [...(claim.cited_docs ?? []), ...claim.evidence.map(({ doc }) => doc)]),
  );
  await addPaths(context, { kb: "scifact", paths: [writeCorpus(papers)] });
  await addPaths(context, { kb: "gaps", paths: [writeCorpus(papers.filter(({ id }) => !gone.has(id)))] });
  const cases = halfOf(sample(evidenced, SCIFACT_CLAIMS), "fitted");
  const texts = cases.map(({ claim }) => claim);
  const [present, removed] = [
    await scoreAll(context, "scifact", texts),
    await scoreAll(context, "gaps", sample(texts, WITHOUT_EVIDENCE)),
  ];
  const rows = present.map((result, index) => ({ ...result, positive: cases[index]?.label === "SUPPORT" }));
  const isSided = ({ stance }: ClaimScore): boolean => stance === "supported" || stance === "contradicted";
  const coverage = [...present, ...removed].map((result, index) => ({
    score: result.coverage,
    positive: index < present.length,
  }));
  const sources = new Map(papers.map((paper) => [paper.id, textOf(paper)]));
  return {
    "SciFact: `score` AUROC, SUPPORT against CONTRADICT": auroc(rows).toFixed(3),
    "SciFact: `coverage` AUROC, evidence present against removed": auroc(coverage).toFixed(3),
    "SciFact: called `supported` or `contradicted`": share(rows.map(isSided)),
    "SciFact: of those, on the annotators' side": share(
      rows.filter(isSided).map(({ stance, positive }) => (stance === "supported") === positive),
    ),
    "SciFact: contradicted, yet called `supported`": share(
      rows.filter(({ positive }) => !positive).map(({ stance }) => stance === "supported"),
    ),
    "SciFact: evidence removed, yet called `supported`": share(
      removed.map(({ stance }) => stance === "supported"),
    ),
    "SciFact: quotes found verbatim": share(
      present.flatMap(({ citations }) =>
        citations.map(({ doc, quote }) => sources.get(doc)?.includes(quote) === true),
      ),
    ),
  };
}

export async function measureDisputes(context: ResearchContext, half: Half): Promise<Figures> {
  const { papers, claims } = loadSet("climate_fever");
  await addPaths(context, { kb: "climate", paths: [writeCorpus(papers)] });
  const score = (some: typeof claims): Promise<ClaimScore[]> =>
    scoreAll(
      context,
      "climate",
      halfOf(some, half).map(({ claim }) => claim),
    );
  const disputed = await score(claims.filter(({ label }) => label === "DISPUTED"));
  const others = await score(
    sample(
      claims.filter(({ label }) => label !== "DISPUTED"),
      OTHER_CLIMATE_CLAIMS,
    ),
  );
  return {
    "CLIMATE-FEVER: disputed, and called so": share(disputed.map(({ stance }) => stance === "disputed")),
    "CLIMATE-FEVER: not disputed, yet called so": share(others.map(({ stance }) => stance === "disputed")),
    "CLIMATE-FEVER: disputed, and flagged for review": share(disputed.map(({ band }) => band === "flagged")),
  };
}

export async function measurePapers(context: ResearchContext): Promise<Figures> {
  await addPaths(context, { kb: "papers", paths: [join(DATA, "research/pdf")] });
  const called = async (side: 0 | 1): Promise<string> =>
    share(
      (
        await scoreAll(
          context,
          "papers",
          PAPERS.flatMap(({ pairs }) => pairs.map((pair) => pair[side])),
        )
      ).map(({ stance }) => stance === "supported"),
    );
  return {
    "Four papers: true, and called `supported`": await called(0),
    "Four papers: false, yet called `supported`": await called(1),
  };
}
