import { count } from "../wording.js";
import type { FactCheck } from "./types.js";
import type { Verdict } from "./verdicts.js";

export const VERDICT_WORDS: Readonly<Record<Verdict, string>> = {
  supported: "Supported",
  "loosely-supported": "Loosely supported",
  unconfirmed: "Words found, sense unconfirmed",
  "partly-supported": "Partly supported",
  "number-differs": "A number differs",
  contradicted: "Contradicted",
  disputed: "Disputed",
  "other-source": "Another source says it",
  "source-missing": "Source not found",
  retracted: "Source retracted",
  unsupported: "Unsupported",
};

export function summaryOf({ claims, flagged, unchecked, kb, level }: FactCheck): string {
  const looks = flagged === 0 ? "none needs a look" : `${flagged} ${flagged === 1 ? "needs" : "need"} a look`;
  const stopped = unchecked > 0 ? ` Stopped with ${unchecked} more to go.` : "";
  return `Checked ${count(claims.length, "sentence")} against "${kb}" at level ${level}: ${looks}.${stopped}`;
}
