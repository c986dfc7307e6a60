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

export interface Reranker {
  readonly name: string;
  /** How well the text answers the query, as log odds: from about -11 to 11 with the default model. */
  score(query: string, text: string): Promise<number>;
}

/** Whole words of a text, by their offsets in it. */
export interface Span {
  start: number;
  end: number;
  /** Log odds against "the text does not say". Below 0 the model would rather abstain. */
  margin: number;
}

export interface Reader {
  readonly name: string;
  /** The likeliest answers, best first, no two overlapping. Text past the model's limit is ignored. */
  read(question: string, text: string): Promise<Span[]>;
}

export interface LocalModels {
  embedder: Embedder;
  entailer: Entailer;
  /** These three are absent until models that were pulled with the first release are pulled again. */
  reranker?: Reranker;
  /** Tells a sentence that holds the answer from one that is only on the subject, which a reranker does poorly. */
  selector?: Reranker;
  reader?: Reader;
  /** Whether the models read languages other than English. */
  multilingual: boolean;
}
