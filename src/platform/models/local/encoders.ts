import { existsSync } from "node:fs";
import { join } from "node:path";
import { CredenceError } from "../../errors.js";
import type { Embedder, Entailer, Reranker } from "../local-models.js";
import { lazyModel, type Model, readModelJson } from "./model.js";

const EMBED_TOKENS = 256;
const PAIR_TOKENS = 512;
const MAX_HYPOTHESIS_CHARS = 1000;

/** Runs the model on a text or a pair, and gives its first output. What is over `limit` comes off the longer text. */
async function encode(
  { tokenizer, session }: Model,
  limit: number,
  text: string,
  pair?: string,
): Promise<{ output: Float32Array; length: number }> {
  const encoded = tokenizer.encode(text.slice(0, limit * 12), {
    text_pair: pair?.slice(0, limit * 12),
    return_token_type_ids: true,
  });
  const { ids, token_type_ids: types = ids.map(() => 0) } = encoded;
  const cutsFirst = ids.length > limit && pair !== undefined && pair.length < text.length;
  const kept = cutsFirst ? Math.min(tokenizer.tokenize(pair).length + 3, limit / 2) : 1;
  const fit = (all: number[]): number[] =>
    all.length <= limit ? all : [...all.slice(0, limit - kept), ...all.slice(-kept)];
  const [output = new Float32Array()] = await session(fit(ids), fit(types));
  return { output, length: Math.min(limit, ids.length) };
}

export async function openEmbedder(root: string, folder: string, name: string): Promise<Embedder> {
  const model = lazyModel(root, folder);
  const pooling = existsSync(join(folder, "pooling.json"))
    ? await readModelJson<{ pooling_mode_cls_token?: boolean }>(folder, "pooling.json")
    : {};
  return {
    name,
    async embed(text) {
      const { output, length } = await encode(await model(), EMBED_TOKENS, text);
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
  const model = lazyModel(root, folder);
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
      const { output } = await encode(
        await model(),
        PAIR_TOKENS,
        premise,
        hypothesis.slice(0, MAX_HYPOTHESIS_CHARS),
      );
      const [entails = 0, neutral = 0, contradicts = 0] = columns.map((index) =>
        Math.exp(output[index] ?? 0),
      );
      const total = entails + neutral + contradicts;
      return { entails: entails / total, neutral: neutral / total, contradicts: contradicts / total };
    },
  };
}

export function openReranker(root: string, folder: string, name: string): Reranker {
  const model = lazyModel(root, folder);
  return {
    name,
    async score(query, text) {
      const { output } = await encode(await model(), PAIR_TOKENS, query, text);
      // A model with two classes gives "irrelevant" first.
      return (output.at(-1) ?? 0) - (output.length > 1 ? (output[0] ?? 0) : 0);
    },
  };
}
