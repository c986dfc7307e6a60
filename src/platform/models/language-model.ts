export interface CompletionRequest {
  system?: string;
  prompt: string;
  maxOutputTokens: number;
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
  /** Exactly one request, with no retries of its own, so that callers can budget. Never throws. */
  complete(request: CompletionRequest): Promise<Completion>;
}
