import { indexTerms } from "../kb/passages.js";
import { type Concept, mentions } from "../kb/query.js";
import { clip, listed, quoted } from "../wording.js";
import type { Inquiry } from "./inquiry.js";
import { judge } from "./judgement.js";

export interface Shortfall {
  reason: string;
  /** The parts of the question that nothing found so far speaks to, the most telling first. */
  missing: Concept[];
}

/** The user's own spelling of each concept. */
export function spelled(question: string, concepts: readonly Concept[]): string[] {
  const tokens = question.match(/[\p{L}\p{N}][\p{L}\p{N}-]*/gu) ?? [];
  return [
    ...new Set(
      concepts.map(({ term, word }) => tokens.find((token) => indexTerms(token).includes(term)) ?? word),
    ),
  ];
}

function missingConcepts({ query, read, nearest, findings }: Inquiry): Concept[] {
  const used = [...read.values()].filter(({ text }) =>
    findings.some(({ basis }) => basis && text.includes(basis)),
  );
  const witnesses = used.length > 0 ? used : nearest ? [nearest] : [];
  return query.concepts
    .filter((concept) => !concept.generic && !witnesses.some(({ around }) => mentions(around, concept)))
    .sort((a, b) => a.frequency - b.frequency);
}

function emptyCells({ sides = [], points = [], findings }: Inquiry): string[] {
  return sides.flatMap(({ name }) => {
    const filled = findings.filter(({ side }) => side === name).map(({ point }) => point?.toLowerCase());
    const empty = points.filter((point) => !filled.includes(point.toLowerCase()));
    return filled.length === 0 ? [name] : empty.map((point) => `the ${point} of ${name}`);
  });
}

/** Why a question is not yet answered, or undefined if it is. */
export function shortfallOf(inquiry: Inquiry): Shortfall | undefined {
  const { status } = judge(inquiry);
  if (status === "answered") return undefined;
  const { kind, asks, nearest, repeated } = inquiry;
  const missing = missingConcepts(inquiry);
  const because = (reason: string): Shortfall => ({ reason, missing });
  const absent = spelled(
    asks,
    missing.filter((concept) => concept.frequency === 0),
  );
  if (inquiry.absent) return because(inquiry.absent);
  if (kind === "comparison")
    return because(`Nothing was found on ${listed(emptyCells(inquiry)) || "the same points for each"}.`);
  if (absent.length > 0)
    return because(`No document mentions ${listed(absent.map(quoted)).replace(/ and (?=")/, " or ")}.`);
  if (status === "partial") {
    if (repeated) return because("The results all repeat one point.");
    return because(
      kind === "overview"
        ? "Only one passage speaks to it."
        : "What was found may not be the answer, or the whole of it.",
    );
  }
  if (inquiry.deeper) return because("Nothing was found that the map does not have.");
  const where = nearest && [
    nearest.source.label,
    nearest.page && `p. ${nearest.page}`,
    nearest.section && quoted(clip(nearest.section, 6)),
  ];
  return because(
    `No passage answers it.${where ? ` The nearest is in ${where.filter(Boolean).join(", ")}.` : ""}`,
  );
}
