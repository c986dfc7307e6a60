/** What was found about a sentence. All but `supported` need a look. */
export const VERDICTS = [
  "supported",
  "loosely-supported",
  "unconfirmed",
  "partly-supported",
  "number-differs",
  "contradicted",
  "disputed",
  "other-source",
  "source-missing",
  "retracted",
  "unsupported",
] as const;
export type Verdict = (typeof VERDICTS)[number];
