import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CredenceError, messageOf } from "../../errors.js";
import type { Embedder, Entailer } from "../local-models.js";
import { openSession } from "./runtime.js";

const EMBED_TOKENS = 256;
const PAIR_TOKENS = 512;
const MAX_HYPOTHESIS_CHARS = 1000;

export async function readModelJson<T>(folder: string, file: string): Promise<T> {
  try {
    return JSON.parse(await readFile(join(folder, file), "utf8"));
  } catch (cause) {
    const message = `Cannot read the model's ${file} (${messageOf(cause)}). Run \`credence models remove\` and pull again.`;
    throw new CredenceError("model-unusable", message, { cause });
  }
}

type Encode = (
  text: string,
  limit: number,
  pair?: string,
) => Promise<{ output: Float32Array; length: number }>;

/** Loads on first use: a search never needs the entailment model, which is the slow one to load. */
function lazyEncoder(root: string, folder: string): Encode {
  const load = async (): Promise<Encode> => {
    const { Tokenizer } = await import("@huggingface/tokenizers");
    const tokenizer = new Tokenizer(
      await readModelJson<object>(folder, "tokenizer.json"),
      await readModelJson<object>(folder, "tokenizer_config.json"),
    );
    const session = await openSession(root, join(folder, "model.onnx"));
    return async (text, limit, pair) => {
      const encoded = tokenizer.encode(text.slice(0, limit * 12), {
        text_pair: pair,
        return_token_type_ids: true,
      });
      const { ids, token_type_ids: types = ids.map(() => 0) } = encoded;
      // What is over the limit comes off the end of the first text, so the second is read whole.
      const tail = pair ? tokenizer.tokenize(pair).length + 3 : 1;
      const kept = Math.min(tail, limit / 2);
      const fit = (all: number[]): number[] =>
        all.length <= limit ? all : [...all.slice(0, limit - kept), ...all.slice(-kept)];
      return { output: await session(fit(ids), fit(types)), length: Math.min(limit, ids.length) };
    };
  };
  let loaded: Promise<Encode> | undefined;
  return async (...args) => {
    loaded ??= load();
    return (await loaded)(...args);
  };
}

export async function openEmbedder(root: string, folder: string, name: string): Promise<Embedder> {
  const encode = lazyEncoder(root, folder);
  const pooling = existsSync(join(folder, "pooling.json"))
    ? await readModelJson<{ pooling_mode_cls_token?: boolean }>(folder, "pooling.json")
    : {};
  return {
    name,
    async embed(text) {
      const { output, length } = await encode(text, EMBED_TOKENS);
      const width = output.length / length;
      const sum = output.slice(0, width);
      if (!pooling.pooling_mode_cls_token) {
        for (let i = width; i < output.length; i++) (sum[i % width] as number) += output[i] as number;
      }
      const norm = Math.hypot(...sum) || 1;
      return sum.map((value) => value / norm);
    },
  };
}

export async function openEntailer(root: string, folder: string, name: string): Promise<Entailer> {
  const encode = lazyEncoder(root, folder);
  const { id2label = {} } = await readModelJson<{ id2label?: Record<string, string> }>(folder, "config.json");
  const column = (label: RegExp): number => {
    const found = Object.entries(id2label).find(([, text]) => label.test(text));
    if (found) return Number(found[0]);
    const message = `${name} is not an entailment model: its config.json needs the labels entailment, neutral and contradiction.`;
    throw new CredenceError("model-unusable", message);
  };
  const columns = [/^entail/i, /^neutral/i, /^contradict/i].map(column);
  return {
    name,
    async judge(premise, hypothesis) {
      const { output } = await encode(premise, PAIR_TOKENS, hypothesis.slice(0, MAX_HYPOTHESIS_CHARS));
      const [entails = 0, neutral = 0, contradicts = 0] = columns.map((index) =>
        Math.exp(output[index] ?? 0),
      );
      const total = entails + neutral + contradicts;
      return { entails: entails / total, neutral: neutral / total, contradicts: contradicts / total };
    },
  };
}
