// Checks a draft of 100 sentences with the real models, in a process of its own so that its peak memory is the check's.
// Its argument is a store whose knowledge base "papers" holds the four papers.
import { join } from "node:path";
import { localModels } from "../../src/platform/models/local/installed.js";
import { openStore } from "../../src/platform/store/open.js";
import { factcheckContent } from "../../src/research/factcheck/factcheck.js";
import { TOOLS } from "../../test/support/places.js";
import { PAPERS } from "./paper-claims.js";

export interface DraftTime {
  sentences: number;
  /** In CPU seconds. `inference` is spent in the models, and `loading` in opening them. */
  total: number;
  inference: number;
  loading: number;
  peakMb: number;
}

function seconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const models = await localModels(join(TOOLS, "research-home/models"));
if (!models) throw new Error("The models are missing. Run: bash .ci/setup.d/research.sh");
const { embedder, entailer } = models;
const opened = seconds();
await embedder.embed("A test.");
await entailer.judge("A test.", "A test.");
const started = seconds();
let inference = 0;
async function timed<T>(work: () => Promise<T>): Promise<T> {
  const before = seconds();
  const result = await work();
  inference += seconds() - before;
  return result;
}

const cited = PAPERS.flatMap(({ citation, pairs }) =>
  pairs.flat().map((text) => `${text.slice(0, -1)} (${citation}).`),
);
const uncited = PAPERS.flatMap(({ pairs }) => pairs.flat()).filter((_, index) => index % 3 !== 0);
const { claims } = await factcheckContent(
  {
    db: await openStore(process.argv[2]),
    local: {
      ...models,
      embedder: { ...embedder, embed: (text) => timed(() => embedder.embed(text)) },
      entailer: { ...entailer, judge: (premise, claim) => timed(() => entailer.judge(premise, claim)) },
    },
  },
  { kb: "papers", name: "draft.md", bytes: Buffer.from([...cited, ...uncited].join("\n\n")) },
);
const time: DraftTime = {
  sentences: claims.length,
  total: seconds() - started,
  inference,
  loading: started - opened,
  peakMb: process.resourceUsage().maxRSS / 1024,
};
console.log(JSON.stringify(time));
