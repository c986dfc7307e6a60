import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Tokenizer } from "@huggingface/tokenizers";
import { CredenceError, messageOf } from "../../errors.js";
import { openSession, type Session } from "./runtime.js";

export interface Model {
  tokenizer: Tokenizer;
  session: Session;
}

export async function readModelJson<T>(folder: string, file: string): Promise<T> {
  try {
    return JSON.parse(await readFile(join(folder, file), "utf8"));
  } catch (cause) {
    const message = `Cannot read the model's ${file} (${messageOf(cause)}). Run \`credence models remove\` and pull again.`;
    throw new CredenceError("model-unusable", message, { cause });
  }
}

/** What tokenizer.json would say of a RoBERTa model that is published with vocab.json and merges.txt alone. */
async function robertaTokenizer(folder: string): Promise<object> {
  const vocab = await readModelJson<Record<string, number>>(folder, "vocab.json");
  const merges = (await readFile(join(folder, "merges.txt"), "utf8"))
    .split(/\r?\n/)
    .filter((line) => line !== "" && !line.startsWith("#version"));
  const bytes = { type: "ByteLevel", add_prefix_space: false };
  return {
    added_tokens: [],
    normalizer: null,
    pre_tokenizer: bytes,
    decoder: bytes,
    post_processor: { type: "RobertaProcessing", cls: ["<s>", vocab["<s>"]], sep: ["</s>", vocab["</s>"]] },
    model: { type: "BPE", vocab, merges },
  };
}

async function loadModel(root: string, folder: string): Promise<Model> {
  const { Tokenizer } = await import("@huggingface/tokenizers");
  const tokenizer = new Tokenizer(
    existsSync(join(folder, "merges.txt"))
      ? await robertaTokenizer(folder)
      : await readModelJson<object>(folder, "tokenizer.json"),
    await readModelJson<object>(folder, "tokenizer_config.json"),
  );
  return { tokenizer, session: await openSession(root, join(folder, "model.onnx")) };
}

/** Loads on first use: a search never needs the entailment model or the reader, which are slow to load. */
export function lazyModel(root: string, folder: string): () => Promise<Model> {
  let loaded: Promise<Model> | undefined;
  return () => {
    loaded ??= loadModel(root, folder);
    return loaded;
  };
}
