import type { Citation, ClaimScore, FactScore, Stance } from "../types.js";
import { clip, listed, quoted } from "../wording.js";
import type { Evidence } from "./evidence.js";

type Score = Omit<ClaimScore, "level">;

/** One fact of a claim, with what was found for it. */
export interface Weighed {
  words: string;
  evidence: Evidence[];
  score: Score;
}

const WORST_FIRST: readonly Stance[] = ["contradicted", "unsupported", "disputed", "supported"];

const WORDS_FOUND =
  "A source has its names, its numbers and most of its words. Words alone cannot show that it says the same, so read the quote.";

function factOf({ words, evidence, score: { stance } }: Weighed): FactScore {
  const counted = evidence.filter(({ lines }) => lines[0].passage.source.strength > 0);
  const number = stance === "supported" ? undefined : counted.find((item) => item.number)?.number;
  const missing = stance === "unsupported" ? counted[0]?.missing : undefined;
  const wordsFound = stance === "unsupported" && counted[0]?.wordsFound;
  return {
    text: words,
    stance,
    ...(number && { number }),
    ...(missing && { missing }),
    ...(wordsFound && { wordsFound }),
  };
}

/** One citation for each document and side, with the other facts' quotes under it. */
function merged(citations: readonly Citation[]): Citation[] {
  const kept = new Map<string, Citation>();
  for (const citation of citations) {
    const key = `${citation.stance} ${citation.doc}`;
    const first = kept.get(key) ?? citation;
    const more = [
      ...(first.also ?? []),
      { quote: citation.quote, page: citation.page },
      ...(citation.also ?? []),
    ];
    const also = [
      ...new Map(
        more.filter(({ quote }) => quote !== first.quote).map((item) => [item.quote, item]),
      ).values(),
    ];
    kept.set(key, also.length > 0 ? { ...first, also } : first);
  }
  return [...kept.values()];
}

/** A claim is as good as its weakest fact. Its reason says which that is, and what is wrong with it. */
export function weakestLink(weighed: readonly Weighed[]): Score {
  const rank = (fact: Weighed): number =>
    WORST_FIRST.indexOf(fact.score.stance) * 1000 + (factOf(fact).wordsFound ? 500 : 0) + fact.score.score;
  const ranked = weighed.toSorted((a, b) => rank(a) - rank(b));
  const weakest = ranked[0] as Weighed;
  const { number, missing, stance, wordsFound } = factOf(weakest);
  const part = ({ words }: Weighed): string => quoted(clip(words, 12));
  const sound = stance === "supported" ? [] : weighed.filter(({ score }) => score.stance === "supported");
  const reason = [
    weighed.length > 1 && stance !== "supported" && `Of ${part(weakest)}:`,
    wordsFound ? WORDS_FOUND : weakest.score.reason,
    number && `The source has ${number.found}, not ${number.claimed}.`,
    missing && `Not found: ${quoted(missing)}.`,
    sound.length > 0 && `Supported: ${listed(sound.map(part))}.`,
  ];
  return {
    ...weakest.score,
    citations: merged(ranked.flatMap(({ score }) => score.citations)),
    reason: reason.filter(Boolean).join(" "),
    facts: weighed.map(factOf),
  };
}
