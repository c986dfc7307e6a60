import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { CredenceError } from "../../errors.js";
import { writeFileAtomic } from "../../files.js";
import { architectureOf, convertToOnnx } from "./convert.js";
import { readModelJson } from "./encoders.js";
import { MANIFEST, type ModelPair, modelFolder, modelsRoot, openPair } from "./installed.js";
import { installRuntime, RUNTIME } from "./runtime.js";
import { type FetchFile, folderSource, hubSource } from "./source.js";

export const ENGLISH_PAIR: ModelPair = {
  embedder: "Xenova/all-MiniLM-L6-v2",
  entailment: "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
  multilingual: false,
};

const MULTILINGUAL_PAIR: ModelPair = {
  embedder: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  entailment: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
  multilingual: true,
};

export interface PullOptions extends Partial<ModelPair> {
  cwd: string;
  root?: string;
  signal?: AbortSignal;
  onProgress?: (line: string) => void;
}

type Output = Parameters<typeof convertToOnnx>[2];

async function fetchModel(
  fetchFile: FetchFile,
  source: string,
  folder: string,
  output: Output,
): Promise<void> {
  const missing = (what: string): CredenceError =>
    new CredenceError(
      "model-not-found",
      `${source} has no ${what}, or cannot be reached. Check the name; a private model needs HF_TOKEN.`,
    );
  for (const file of ["config.json", "tokenizer.json", "tokenizer_config.json"]) {
    if (!(await fetchFile(file, join(folder, file)))) throw missing(file);
  }
  if (output === "last_hidden_state") await fetchFile("1_Pooling/config.json", join(folder, "pooling.json"));
  const model = join(folder, "model.onnx");
  const ready = async (): Promise<boolean> => {
    for (const file of ["onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx"]) {
      if (await fetchFile(file, model)) return true;
    }
    return false;
  };
  const config = await readModelJson<{ model_type?: string }>(folder, "config.json");
  // Published 8-bit exports of DeBERTa use one scale for a whole tensor, which costs it much accuracy.
  const convertFirst = config.model_type === "deberta-v2";
  if (!convertFirst && (await ready())) return;
  const architecture = architectureOf(config, source);
  const weights = join(folder, "model.safetensors");
  if (await fetchFile("model.safetensors", weights)) {
    await writeFile(model, convertToOnnx(architecture, await readFile(weights), output));
    await rm(weights);
  } else if (!convertFirst || !(await ready())) throw missing("ONNX file and no model.safetensors");
}

function locate(source: string, cwd: string): string {
  if (existsSync(resolve(cwd, source))) return resolve(cwd, source);
  if (/^\w[\w.-]*\/\w[\w.-]*$/.test(source)) return source;
  throw new CredenceError(
    "model-not-found",
    `${source} is neither a folder nor a hub name such as owner/model.`,
  );
}

/** Sets up level 2. The pair in use changes only once both models have run, so a failed pull breaks nothing. */
export async function pullModels(options: PullOptions): Promise<ModelPair> {
  const { cwd, root = modelsRoot(), signal, onProgress: report = () => {} } = options;
  const defaults = options.multilingual ? MULTILINGUAL_PAIR : ENGLISH_PAIR;
  const pair: ModelPair = {
    embedder: options.embedder ? locate(options.embedder, cwd) : defaults.embedder,
    entailment: options.entailment ? locate(options.entailment, cwd) : defaults.entailment,
    multilingual: defaults.multilingual,
  };
  await mkdir(root, { recursive: true, mode: 0o700 });
  const wanted = [
    [pair.embedder, "last_hidden_state"],
    [pair.entailment, "logits"],
  ] as const;
  for (const [source, output] of wanted) {
    const folder = modelFolder(root, source);
    if (existsSync(folder)) continue;
    report(`Fetching ${source}`);
    const staging = `${folder}.${process.pid}.partial`;
    try {
      await mkdir(staging, { recursive: true });
      const fetchFile = source.startsWith("/") ? folderSource(source) : hubSource(source, report, signal);
      await fetchModel(fetchFile, source, staging, output);
      await rename(staging, folder);
    } finally {
      await rm(staging, { recursive: true, force: true });
    }
  }
  await installRuntime(root, () => report(`Installing ${RUNTIME}`), signal);
  report("Trying the models");
  const { embedder, entailer } = await openPair(root, pair);
  await embedder.embed("A short test.");
  await entailer.judge("The door is open.", "The door is not shut.");
  await writeFileAtomic(join(root, MANIFEST), `${JSON.stringify(pair, null, 2)}\n`);
  return pair;
}
