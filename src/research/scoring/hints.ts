import type { ResearchContext } from "../context.js";
import type { Query } from "../kb/query.js";
import type { ClaimScore } from "../types.js";

/** A score, with the state of each cited source when it was made. */
export interface Judged {
  claim: ClaimScore;
  versions: Record<string, string>;
}

export interface Hints {
  question?: Query;
  /** The quote that the claim was made from. */
  basis?: string;
  /** The claim is that quote, at most with its subject named, so its source supports it in full. */
  copied?: boolean;
  /** Gives the claim's words more names to be searched by. */
  widen?: (query: Query) => Promise<Query>;
  /** Only these documents count. */
  docs?: readonly string[];
  /** These documents do not count. */
  except?: readonly string[];
}

export const ATTRIBUTION = /^some (?:sources|studies|evidence) (?:suggests?|finds?|reports?|says?) that /i;

export function canJudge(context: ResearchContext, language: string): boolean {
  return language === "eng" || language === "und" || context.local?.multilingual === true;
}
