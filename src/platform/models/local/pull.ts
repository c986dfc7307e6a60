import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { CredenceError } from "../../errors.js";
import { writeFileAtomic } from "../../files.js";
import { withTemporaryFolder } from "../../temporary.js";
import { ENGLISH, HEADS, type ModelSet, MULTILINGUAL, PINS, ROLES } from "./catalog.js";
import { architectureOf, convertToOnnx, type Head } from "./convert.js";
import { installedSet, MANIFEST, modelFolder, modelsRoot, openSet } from "./installed.js";
import { readModelJson } from "./model.js";
import { installRuntime, RUNTIME } from "./runtime.js";
import { type FetchFile, folderSource, hubSource } from "./source.js";

export interface PullOptions extends Partial<ModelSet> {
  cwd: string;
  root?: string;
  signal?: AbortSignal;
  onProgress?: (line: string) => void;
}

const SAFETENSORS = "model.safetensors";
const ONNX_FILES = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx"];

async function fetchModel(fetchFile: FetchFile, source: string, folder: string, head: Head): Promise<void> {
  const missing = (what: string): CredenceError =>
    new CredenceError(
      "model-not-found",
      `${source} has no ${what}, or cannot be reached. Check the name; a private model needs HF_TOKEN.`,
    );
  const got = (file: string): Promise<boolean> => fetchFile(file, join(folder, file));
  for (const file of ["config.json", "tokenizer_config.json"]) if (!(await got(file))) throw missing(file);
  if (!(await got("tokenizer.json")) && !((await got("vocab.json")) && (await got("merges.txt"))))
    throw missing("tokenizer.json");
  if (head === "tokens") await fetchFile("1_Pooling/config.json", join(folder, "pooling.json"));
  const config = await readModelJson<{ model_type?: string }>(folder, "config.json");
  const pinned = PINS.get(source)?.weights;
  // Published 8-bit exports of DeBERTa use one scale for a whole tensor, which costs it much accuracy.
  const choices =
    config.model_type === "deberta-v2" ? [SAFETENSORS, ...ONNX_FILES] : [...ONNX_FILES, SAFETENSORS];
  const model = join(folder, "model.onnx");
  for (const file of pinned ? [pinned] : choices) {
    const architecture = file === SAFETENSORS && architectureOf(config, source);
    if (!(await fetchFile(file, model))) continue;
    if (architecture) await writeFile(model, convertToOnnx(architecture, await readFile(model), head));
    return;
  }
  throw missing(pinned ?? `ONNX file and no ${SAFETENSORS}`);
}

function locate(source: string, cwd: string): string {
  if (existsSync(resolve(cwd, source))) return resolve(cwd, source);
  if (/^\w[\w.-]*\/\w[\w.-]*$/.test(source)) return source;
  throw new CredenceError(
    "model-not-found",
    `${source} is neither a folder nor a hub name such as owner/model.`,
  );
}

/** The models that a pull would set up. With none named, an incomplete set is completed and not replaced. */
async function chosenSet(options: PullOptions, root: string): Promise<Required<ModelSet>> {
  const installed = await installedSet(root).catch(() => undefined);
  const named = options.multilingual || ROLES.some((role) => options[role]);
  const kept = named || ROLES.every((role) => installed?.[role]) ? undefined : installed;
  const set = { ...((kept ?? options).multilingual ? MULTILINGUAL : ENGLISH), ...kept };
  for (const role of ROLES) if (options[role]) set[role] = locate(options[role], options.cwd);
  return set;
}

/** What a pull of the default models would download, without the runtime. */
export async function megabytesToPull(root: string = modelsRoot(), multilingual = false): Promise<number> {
  const set = await chosenSet({ cwd: root, multilingual }, root);
  return ROLES.filter((role) => !existsSync(modelFolder(root, set[role]))).reduce(
    (sum, role) => sum + (PINS.get(set[role])?.megabytes ?? 0),
    0,
  );
}

/** Sets up level 2. The models in use change only once all have run, so a failed pull breaks nothing. */
export async function pullModels(options: PullOptions): Promise<ModelSet> {
  const { root = modelsRoot(), signal, onProgress: report = () => {} } = options;
  const set = await chosenSet(options, root);
  await mkdir(root, { recursive: true, mode: 0o700 });
  for (const role of ROLES) {
    const source = set[role];
    const folder = modelFolder(root, source);
    if (existsSync(folder)) continue;
    report(`Fetching ${source}`);
    await withTemporaryFolder(
      "staging",
      async (staging) => {
        const fetchFile = source.startsWith("/") ? folderSource(source) : hubSource(source, report, signal);
        await fetchModel(fetchFile, source, staging, HEADS[role]);
        await rename(staging, folder);
      },
      root,
    );
  }
  await installRuntime(root, () => report(`Installing ${RUNTIME}`), signal);
  report("Trying the models");
  const { embedder, entailer, reranker, selector, reader } = await openSet(root, set);
  await embedder.embed("A short test.");
  await entailer.judge("The door is open.", "The door is not shut.");
  await reranker?.score("What is open?", "The door is open.");
  await selector?.score("What is open?", "The door is open.");
  await reader?.read("What is open?", "The door is open.");
  await writeFileAtomic(join(root, MANIFEST), `${JSON.stringify(set, null, 2)}\n`);
  return set;
}
