import type { ResearchContext } from "../context.js";
import { cleanText } from "../input.js";
import { type Kb, openKb, requireKb } from "../kb/open.js";
import type { ClaimScore } from "../types.js";
import type { Hints, Judged } from "./hints.js";

export { ATTRIBUTION, canJudge, type Hints, type Judged } from "./hints.js";

/** The one path by which every claim gets its score, whoever wrote it. The judge's tagger is slow to load, so it waits for a claim. */
export async function judgeClaim(kb: Kb, text: string, hints: Hints = {}): Promise<Judged> {
  return (await import("./judge.js")).judge(kb, text, hints);
}

/** Scores any statement against a knowledge base. */
export async function scoreClaim(
  context: ResearchContext,
  options: { kb?: string; text: string },
): Promise<ClaimScore> {
  const text = cleanText(options.text, "claim");
  await requireKb(context.db, options.kb);
  return (await judgeClaim(await openKb(context, options.kb), text)).claim;
}
