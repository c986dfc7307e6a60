import { indexTerms } from "../kb/passages.js";
import { type Concept, mentions } from "../kb/query.js";
import { listed, quoted } from "../wording.js";
import { answers, type Inquiry } from "./inquiry.js";

export interface Shortfall {
  reason: string;
  /** The parts of the question that nothing found so far speaks to, the most telling first. */
  missing: Concept[];
}

/** One good sentence settles a yes-or-no question, a question of fact, or a statement to check. */
const ONE_ANSWER =
  /^(?:is|are|was|were|do|does|did|can|could|should|will|has|have|who|when|where|which|how (?:many|much|long|large|big|often|old))\b/i;
const COVERED = 0.3;

/** The user's own spelling of each concept. */
export function spelled(question: string, concepts: readonly Concept[]): string[] {
  const tokens = question.match(/[\p{L}\p{N}][\p{L}\p{N}-]*/gu) ?? [];
  return [
    ...new Set(
      concepts.map(({ term, word }) => tokens.find((token) => indexTerms(token).includes(term)) ?? word),
    ),
  ];
}

function missingConcepts(inquiry: Inquiry): Concept[] {
  const quotes = answers(inquiry).flatMap(({ claim }) => claim.citations.map(({ quote }) => quote));
  const read = [...inquiry.read.values()];
  const used = read.filter(({ text }) => quotes.some((quote) => text.includes(quote)));
  const witnesses = used.length > 0 ? used : read.slice(0, 1);
  return inquiry.query.concepts
    .filter((concept) => !concept.generic && !witnesses.some(({ around }) => mentions(around, concept)))
    .sort((a, b) => a.frequency - b.frequency);
}

/** Why a question is not yet answered, or undefined if it is. */
export function shortfallOf(inquiry: Inquiry): Shortfall | undefined {
  const { question, query, coverage, relevant } = inquiry;
  const found = answers(inquiry).length;
  const missing = missingConcepts(inquiry);
  const absent = missing.filter((concept) => concept.frequency === 0);
  const named = (concepts: Concept[]): string =>
    listed(spelled(question, concepts).map(quoted)).replace(/ and (?=")/, " or ");
  const unknown = absent.length > 0 ? `No document mentions ${named(absent)}.` : undefined;
  if (found === 0) return { reason: unknown ?? "Its words occur, but no passage answers it.", missing };

  const understood = [...inquiry.read.values()].some(({ semantic }) => (semantic ?? 0) >= 0.65);
  const missingShare = missing.reduce((sum, concept) => sum + concept.weight, 0) / query.weight;
  if ((missingShare >= 0.3 && !understood && (absent.length > 0 || coverage < 0.5)) || coverage < COVERED) {
    const partly =
      missing.length > 0
        ? `What was found says nothing of ${named(missing)}.`
        : "What was found only touches on it.";
    return { reason: unknown ?? partly, missing };
  }
  if (found > 1 || (relevant <= 1 && coverage >= 0.75) || ONE_ANSWER.test(question)) return undefined;
  return {
    reason: relevant > 1 ? "The results all repeat one point." : "Only one passage speaks to it.",
    missing,
  };
}
