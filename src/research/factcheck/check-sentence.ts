import type { Kb } from "../kb/open.js";
import { judgeClaim } from "../scoring/claim.js";
import { POINTS_BACK } from "../scoring/subject.js";
import type { ClaimScore } from "../types.js";
import { capitalised, listed } from "../wording.js";
import type { DraftSentence } from "./sentences.js";
import type { CheckedSentence } from "./types.js";
import type { Verdict } from "./verdicts.js";

/** Below this specificity the source has what the sentence names, but the judge doubts that it says as much. */
const CLOSE = 68;
const MAX_STATEMENT_CHARS = 2000;

export function verdictOf({ stance, facts = [], citations, parts }: ClaimScore): Verdict {
  if (stance === "supported" && parts.specificity < CLOSE) return "loosely-supported";
  if (stance === "contradicted" && facts.some((fact) => fact.number)) return "number-differs";
  if (stance !== "unsupported") return stance;
  if (citations.some(({ retracted }) => retracted)) return "retracted";
  if (facts.length > 0 && facts.every((fact) => fact.stance === "supported" || fact.wordsFound))
    return "unconfirmed";
  return facts.some((fact) => fact.stance === "supported" || (fact.missing && citations.length > 0))
    ? "partly-supported"
    : "unsupported";
}

/**
 * Holds a sentence against what it cites, or against everything if it cites nothing. Where its own
 * sources fall short the others are asked too, but their word does not change its stance.
 */
export async function judgeSentence(
  kb: Kb,
  { text, statement, cites }: Pick<DraftSentence, "text" | "statement" | "cites">,
  except: readonly string[],
): Promise<CheckedSentence> {
  const claim = statement.slice(0, MAX_STATEMENT_CHARS);
  const docs = [...new Set(cites.flatMap((cited) => cited.docs))];
  const own = (await judgeClaim(kb, claim, cites.length > 0 ? { docs } : { except })).claim;
  const checked = { text, ...own, verdict: verdictOf(own), cites };
  if (checked.verdict === "loosely-supported") checked.reason += " It may say more than the source does.";
  const absent = cites.filter((cited) => cited.docs.length === 0).map(({ name }) => name);
  if (absent.length > 0) {
    const missing = `${listed(absent)} ${absent.length > 1 ? "are" : "is"} not in the knowledge base.`;
    checked.reason = docs.length > 0 ? `${own.reason} ${missing}` : missing;
    if (docs.length === 0) checked.verdict = "source-missing";
  }
  if (cites.length === 0 || own.stance !== "unsupported") return checked;
  // Another document's authors are other people.
  if (/\bthe authors\b/i.test(claim)) return checked;
  const others = (await judgeClaim(kb, claim, { except: [...except, ...docs] })).claim;
  const sided = others.citations.filter(({ stance }) => stance !== "unsupported");
  if (others.stance === "unsupported" || others.stance === "disputed") return checked;
  // In another document "it" is something else.
  const weak = others.facts?.filter(({ stance }) => stance === "contradicted") ?? [];
  if (weak.length > 0 && weak.every((fact) => POINTS_BACK.test(capitalised(fact.text)))) return checked;
  const names = listed([
    ...new Set(sided.filter(({ stance }) => stance === others.stance).map(({ source }) => source)),
  ]);
  const agrees = others.stance === "supported";
  return {
    ...checked,
    verdict: agrees && docs.length > 0 && checked.verdict !== "retracted" ? "other-source" : checked.verdict,
    reason: `${checked.reason} Another source says ${agrees ? "it" : "otherwise"}: ${names}.`,
    citations: [...sided, ...own.citations],
  };
}
