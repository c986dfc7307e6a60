import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { localModels } from "../../src/platform/models/local/installed.js";
import type { Entailment, LocalModels, Reranker, Span } from "../../src/platform/models/local-models.js";
import { TOOLS } from "../../test/support/places.js";

/** Keeps a model's answers on disk by their input, so that only the first run is slow. */
function remembered<T>(model: string): (input: string, compute: () => Promise<T>) => Promise<T> {
  const folder = join(TOOLS, "research-cache");
  const file = join(folder, `${model.replace(/\W+/g, "-")}.jsonl`);
  mkdirSync(folder, { recursive: true });
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : [];
  const known = new Map<string, T>(lines.map((line) => JSON.parse(line)));
  return async (input, compute) => {
    const key = createHash("sha1").update(input.replace(/\s+/g, " ").trim()).digest("hex");
    if (!known.has(key)) {
      known.set(key, await compute());
      appendFileSync(file, `${JSON.stringify([key, known.get(key)])}\n`);
    }
    return known.get(key) as T;
  };
}

function cachedReranker({ name, score }: Reranker): Reranker {
  const scores = remembered<number>(name);
  return { name, score: (query, text) => scores(`${query}\0${text}`, () => score(query, text)) };
}

/** The default models, as .ci/setup.d/research.sh pulls it. */
export async function cachedModels(): Promise<LocalModels> {
  const models = await localModels(join(TOOLS, "research-home/models"));
  if (!models?.reranker || !models.selector || !models.reader)
    throw new Error("The models are missing. Run: bash .ci/setup.d/research.sh");
  const { embedder, entailer, reader } = models;
  const spans = remembered<Span[]>(reader.name);
  const vectors = remembered<string>(embedder.name);
  const verdicts = remembered<Entailment>(entailer.name);
  return {
    ...models,
    embedder: {
      name: embedder.name,
      async embed(text) {
        const saved = await vectors(text, async () =>
          Buffer.from((await embedder.embed(text)).buffer).toString("base64"),
        );
        return new Float32Array(new Uint8Array(Buffer.from(saved, "base64")).buffer);
      },
    },
    entailer: {
      name: entailer.name,
      judge: (premise, claim) => verdicts(`${premise}\0${claim}`, () => entailer.judge(premise, claim)),
    },
    reranker: cachedReranker(models.reranker),
    selector: cachedReranker(models.selector),
    reader: {
      name: reader.name,
      // Spans are offsets, so here white space must be part of the key.
      read: (question, text) =>
        spans(`${question}\0${encodeURIComponent(text)}`, () => reader.read(question, text)),
    },
  };
}
