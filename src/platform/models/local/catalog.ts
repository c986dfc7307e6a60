import type { Head } from "./convert.js";

/** Each model is a hub name or the folder that it was taken from. */
export interface ModelSet {
  embedder: string;
  entailment: string;
  /** The first release pulled none of these. */
  reranker?: string;
  selector?: string;
  reader?: string;
  multilingual: boolean;
}

export type Role = Exclude<keyof ModelSet, "multilingual">;

export const HEADS: Readonly<Record<Role, Head>> = {
  embedder: "tokens",
  entailment: "classes",
  reranker: "classes",
  selector: "classes",
  reader: "spans",
};

export const ROLES = Object.keys(HEADS) as Role[];

export const ENGLISH: Required<ModelSet> = {
  embedder: "Xenova/all-MiniLM-L6-v2",
  entailment: "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
  reranker: "cross-encoder/ms-marco-MiniLM-L6-v2",
  selector: "cross-encoder/qnli-electra-base",
  reader: "deepset/roberta-base-squad2",
  multilingual: false,
};

export const MULTILINGUAL: Required<ModelSet> = {
  embedder: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  entailment: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
  reranker: "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
  selector: ENGLISH.selector,
  reader: ENGLISH.reader,
  multilingual: true,
};

/** The very weights that were measured. Their hash is kept here, so that not even a mirror can swap them. */
export interface Pin {
  revision: string;
  weights: string;
  sha256: string;
  megabytes: number;
}

function pin(revision: string, sha256: string, megabytes: number, weights = "model.safetensors"): Pin {
  return { revision, weights, sha256, megabytes };
}

export const PINS: ReadonlyMap<string, Pin> = new Map(
  Object.entries({
    [ENGLISH.embedder]: pin(
      "751bff37182d3f1213fa05d7196b954e230abad9",
      "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
      23,
      "onnx/model_quantized.onnx",
    ),
    [ENGLISH.entailment]: pin(
      "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
      "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
      369,
    ),
    [ENGLISH.reranker]: pin(
      "233902d25c440f23af6f7d6e94d2946bac0bee0a",
      "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
      91,
    ),
    [ENGLISH.selector]: pin(
      "c7dea87c98b2269a935686c31336e97e837cbbeb",
      "40ad4b33060068ccbcf22706e43a50df4d4f3e669b676a1caab51de0a15c0085",
      438,
    ),
    [ENGLISH.reader]: pin(
      "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
      "ac5db66fdcfecb400345d09787b71009d60805ef9883451071669cf951b5e2c7",
      496,
    ),
    [MULTILINGUAL.embedder]: pin(
      "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
      "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
      471,
    ),
    [MULTILINGUAL.entailment]: pin(
      "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
      "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
      558,
    ),
    [MULTILINGUAL.reranker]: pin(
      "1427fd652930e4ba29e8149678df786c240d8825",
      "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4",
      471,
    ),
  }),
);
