import { join } from "node:path";
import { openStore } from "../src/platform/store/open.js";
import { addPaths, searchKb } from "../src/research/index.js";
import { tempFolder } from "../test/support/project.js";
import { interleaved, markdownTable } from "./measure.js";
import { bareIndex } from "./research/bm25.js";
import { loadSet, type Paper, sample, writeCorpus } from "./research/data.js";

async function timeAt(papers: Paper[], queries: string[], rounds: number) {
  const corpus = writeCorpus(papers);
  let bare: ReturnType<typeof bareIndex> | undefined;
  let db = await openStore(":memory:");
  const ingest = await interleaved(
    {
      bare() {
        bare?.close();
        bare = bareIndex(papers, join(tempFolder("bare"), "bare.db"));
      },
      async ours() {
        await db.close();
        db = await openStore(join(tempFolder("store"), "credence.db"));
        await addPaths({ db }, { paths: [corpus] });
      },
    },
    rounds,
  );
  let turn = 0;
  const next = (): string => queries[turn++ >> 1] ?? "";
  const search = await interleaved(
    { bare: () => bare?.search(next()), ours: () => searchKb({ db }, { query: next() }) },
    queries.length,
  );
  bare?.close();
  await db.close();
  return { ingest, search };
}

export default async function measure(): Promise<string> {
  const { papers, claims } = loadSet("scifact");
  const queries = sample(claims, 40).map(({ claim }) => claim);
  const tenfold = Array.from({ length: 10 }, (_, copy) =>
    papers.map((paper) => ({ ...paper, id: `${paper.id}-${copy}` })),
  ).flat();
  const [small, large] = [await timeAt(papers, queries, 5), await timeAt(tenfold, queries, 1)];
  const times = (value: number): string => `${value.toFixed(1)}×`;
  const rows = (["ingest", "search"] as const).flatMap((work) =>
    [small, large].map((size) => {
      const { bare, ours } = size[work];
      const label = `${work === "ingest" ? "Ingest" : "Search"}, ${(size === small ? papers : tenfold).length} abstracts`;
      const target =
        size === large ? "about 10× growth at most" : work === "ingest" ? "3× the baseline at most" : "";
      return [
        label,
        `${bare.toFixed(0)} ms`,
        `${ours.toFixed(0)} ms`,
        times(ours / bare),
        size === large ? times(ours / small[work].ours) : "",
        target,
      ];
    }),
  );
  return `## Knowledge base speed

Level 1 on SQLite, with SciFact and with ten copies of it. The baseline inserts rows that are already in memory into a bare FTS5 table, and searches it for any of the query's words. Credence also reads and hashes the file, detects languages, and picks a quote for each hit. Times are medians, taken in turns; the large ingest is timed once.

${markdownTable(["Work", "Bare FTS5", "Credence", "Ratio", "Growth", "Target"], rows)}
`;
}
