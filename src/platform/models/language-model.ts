export interface CompletionRequest {
  system?: string;
  prompt: string;
  /** For the answer itself. */
  maxOutputTokens: number;
  /** What the caller can afford beyond the prompt and the answer, should the model think first. Default: no limit. */
  spareTokens?: number;
  /** Default 120,000. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

export type Completion =
  | {
      status: "done";
      text: string;
      /** Null when the server did not say. */
      usage: { inputTokens: number; outputTokens: number } | null;
      /** The reply stopped at `maxOutputTokens`. */
      cutShort: boolean;
    }
  | { status: "provider-error" | "quota" | "timed-out" | "cancelled"; error: string };

export interface LanguageModel {
  readonly name: string;
  /**
   * One answer. A plain model costs at most the prompt, `maxOutputTokens` and `spareTokens`. An agent takes no
   * cap, so go by its `usage`. Never throws.
   */
  complete(request: CompletionRequest): Promise<Completion>;
}
