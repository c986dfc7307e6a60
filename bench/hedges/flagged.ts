import { createHash } from "node:crypto";
import type { Run } from "../outcomes/runs.js";

export const LINGUISTIC = ["hedging", "qualifier", "uncertainty", "assumption"];

export interface Flagged {
  /** A hash of the sentence, so that labels can be kept without the text. */
  key: string;
  kind: string;
  quote: string;
}

/** Every sentence that was flagged as a hedge, once, in an order that is arbitrary but fixed. */
export function flaggedSentences(runs: readonly Run[]): Flagged[] {
  const signals = runs.flatMap(({ observations }) =>
    observations.signals.filter(({ kind }) => LINGUISTIC.includes(kind)),
  );
  const keyed = signals.map(({ kind, quote }) => ({
    key: createHash("sha256").update(quote).digest("hex").slice(0, 10),
    kind,
    quote,
  }));
  return [...new Map(keyed.map((item) => [item.key, item])).values()].sort((a, b) =>
    a.key < b.key ? -1 : 1,
  );
}
