/** An absent limit is no limit. */
export interface Limits {
  tokens?: number;
  ms?: number;
  attempts?: number;
}

/** Plain data, so that it can be journalled and replayed. */
export interface Spend {
  tokens: number;
  ms: number;
  attempts: number;
  /** Calls whose usage nobody reported. Their tokens are in `tokens` as an estimate, never as zero. */
  estimated: number;
}

export const NO_SPEND: Spend = { tokens: 0, ms: 0, attempts: 0, estimated: 0 };

export function addSpend(spent: Spend, more: Partial<Spend>): Spend {
  return {
    tokens: spent.tokens + (more.tokens ?? 0),
    ms: spent.ms + (more.ms ?? 0),
    attempts: spent.attempts + (more.attempts ?? 0),
    estimated: spent.estimated + (more.estimated ?? 0),
  };
}

/**
 * The limit that forbids the next call, or undefined if it may go ahead. Ask before each call, with
 * the most that it can cost plus any reserve. A limit that is used up forbids even a call of unknown cost.
 */
export function limitReached(
  limits: Limits,
  spent: Spend,
  next: Partial<Spend> = {},
): keyof Limits | undefined {
  return (["tokens", "ms", "attempts"] as const).find((kind) => {
    const limit = limits[kind];
    return limit !== undefined && (spent[kind] >= limit || spent[kind] + (next[kind] ?? 0) > limit);
  });
}

/** Errs high: English averages four bytes a token, and code and other scripts fewer. */
export function estimateTokens(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / 3);
}
