// Nothing is cached while it is timed. Embedding the papers takes about a minute, once.
import { join } from "node:path";
import { localModels } from "../src/platform/models/local/installed.js";
import type { LocalModels } from "../src/platform/models/local-models.js";
import { openStore } from "../src/platform/store/open.js";
import { addContent, research } from "../src/research/index.js";
import { TOOLS } from "../test/support/places.js";
import { markdownTable } from "./measure.js";
import { cachedModels } from "./research/cached-models.js";
import { loadSet, sample, textOf } from "./research/data.js";
import { loadQasper } from "./research/qasper.js";

const PAPERS = 100;
const ABSTRACTS_EACH = 15;
const QUESTIONS = 5;

/** The same models, adding the time of each of their calls to `clock`. */
function timed(models: LocalModels, clock: { ms: number }): LocalModels {
  const time =
    (call: (...texts: string[]) => Promise<unknown>) =>
    async (...texts: string[]) => {
      const start = performance.now();
      const output = await call(...texts);
      clock.ms += performance.now() - start;
      return output;
    };
  const each = (value: unknown): unknown => {
    if (typeof value === "function") return time(value as Parameters<typeof time>[0]);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, each(part)]));
  };
  return each(models) as LocalModels;
}

export default async function measure(): Promise<string> {
  const { papers, answerable } = loadQasper();
  const abstracts = loadSet("scifact").papers.map(textOf);
  const texts = Array.from(
    { length: PAPERS },
    (_, n) => papers[n]?.text ?? abstracts.slice(n * ABSTRACTS_EACH, (n + 1) * ABSTRACTS_EACH).join("\n\n"),
  );
  const db = await openStore(":memory:");
  const files = texts.map((text, n) => ({ name: `${n}.txt`, bytes: Buffer.from(text) }));
  await addContent({ db, local: await cachedModels() }, { files });
  const clock = { ms: 0 };
  const local = timed((await localModels(join(TOOLS, "research-home/models"))) as LocalModels, clock);
  const [warmUp, ...questions] = sample(answerable, QUESTIONS + 1);
  await research({ db, local }, { instruction: warmUp?.question ?? "" });
  clock.ms = 0;
  const start = performance.now();
  for (const { question } of questions) await research({ db, local }, { instruction: question });
  const ms = performance.now() - start;
  const seconds = (total: number): string => `${(total / QUESTIONS / 1000).toFixed(1)} s`;
  const peak = `${Math.round(process.resourceUsage().maxRSS / 1024)} MB`;
  return `## Speed of an answer

Level 2 on ${PAPERS} documents: QASPER's ${papers.length} papers, and others of a paper's length that are made of ${ABSTRACTS_EACH} SciFact abstracts each. The mean of ${QUESTIONS} questions, with their claims scored and put on a map, after one that loads the models. Threads: ${process.env.CREDENCE_MODEL_THREADS ?? "the default"}. The memory is the whole process's, so run this benchmark by itself.

${markdownTable(
  ["An answer", "Of that, in the models", "Ratio", "Target", "Peak memory", "Target"],
  [[seconds(ms), seconds(clock.ms), `${(ms / clock.ms).toFixed(2)}×`, "1.3× at most", peak, "under 2 GB"]],
)}
`;
}
