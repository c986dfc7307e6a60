export interface Embedder {
  /** Vectors from models of different names are never compared. */
  readonly name: string;
  /** A vector of unit length. Text past the model's limit is ignored. */
  embed(text: string): Promise<Float32Array>;
}

/** Shares that sum to 1. */
export interface Entailment {
  entails: number;
  neutral: number;
  contradicts: number;
}

export interface Entailer {
  readonly name: string;
  judge(premise: string, hypothesis: string): Promise<Entailment>;
}

export interface LocalModels {
  embedder: Embedder;
  entailer: Entailer;
  /** Whether both models read languages other than English. */
  multilingual: boolean;
}
