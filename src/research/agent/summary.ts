import { isWeakClaim } from "../../confidence/bands.js";
import type { StoredNode } from "../map/tree.js";
import type { Answer, ResearchResult, StoppedBy } from "../types.js";
import { clip, count, listed, quoted, whereFrom } from "../wording.js";
import type { Edits } from "./editor.js";
import type { Inquiry } from "./inquiry.js";
import { relaxed } from "./replanner.js";
import { shortfallOf } from "./shortfall.js";

const MAX_WORDS = 280;
const LEVELS = {
  1: "which only matches words, so read each answer to see that it is one",
  2: "local models",
  3: "a language model",
} as const;
const ENDINGS: Readonly<Record<StoppedBy, string>> = {
  complete: "Every question was answered.",
  "kb-limitation": "Searching stopped, because the knowledge base cannot answer the rest.",
  "loop-cap":
    "The cap of 3 refinements was reached, so these are the best results found. To go further, give a narrower instruction.",
  budget: "The token budget ran out, so this is a partial result.",
  "needs-clarification": "The instruction is too vague to research.",
  cancelled: "It was cancelled, so this is a partial result.",
};

export function ideasForGaps(inquiries: readonly Inquiry[]): string[] {
  return inquiries.flatMap((inquiry) => {
    const wider = relaxed(inquiry.asks, inquiry.query, shortfallOf(inquiry)?.missing ?? []);
    return inquiry.gap?.suggestions.slice(0, inquiry.gap.kind === "kb-limitation" && wider ? 2 : 1) ?? [];
  });
}

/** One to three things to do next, the most useful first. */
export function followUpsOf(
  forGaps: readonly string[],
  claims: readonly StoredNode[],
  map: string,
): string[] {
  const on = map === "default" ? "" : ` --map ${/^[\w.-]+$/.test(map) ? map : "NAME"}`;
  const flagged = claims.find(({ claim, reviewed }) => claim?.band === "flagged" && !reviewed);
  const weakest = claims
    .filter(({ claim }) => claim?.stance === "supported")
    .sort((a, b) => (a.claim?.score ?? 0) - (b.claim?.score ?? 0))[0];
  const lead = claims.find(({ claim }) => claim?.stance === "supported");
  const ideas = [
    forGaps[0],
    flagged &&
      `Read the evidence on ${flagged.id} (\`credence map show ${flagged.id}${on}\`), then soften it or mark it reviewed.`,
    ...forGaps.slice(1),
    weakest?.claim?.band !== "well-supported" &&
      weakest &&
      `Look for more support for ${weakest.id}: add documents, then \`credence map add-sources ${weakest.id}${on}\`.`,
    lead && `Go deeper: \`credence research "Expand ${lead.id}"${on}\`.`,
  ].filter((idea) => typeof idea === "string");
  return ideas.length > 0 ? [...new Set(ideas)].slice(0, 3) : ["Ask about another part of the subject."];
}

export function changesOf({ added, rescored, kept, controversies, gapsClosed }: Edits): string {
  const changes = [
    added > 0 && `added ${count(added, "claim")}`,
    controversies > 0 && `paired ${count(controversies, "claim")} with the opposing view`,
    rescored > 0 && `rescored ${rescored}`,
    gapsClosed > 0 && `closed ${count(gapsClosed, "gap")}`,
  ].filter((change) => change !== false);
  return `${listed(changes, 4) || "no claims were added"}${kept > 0 ? `; ${kept} already there` : ""}`;
}

function answerLine({ question, status, text, citation }: Answer, length: number): string {
  const where = citation ? ` (${clip(whereFrom(citation), length + 2)})` : "";
  return `${clip(question, Math.min(14, length + 2))}${question.endsWith("?") ? "" : ":"} ${status === "partial" ? "In part, or perhaps: " : ""}${clip(text, length)}${where}`;
}

/** The summary without the answers that it opens with, for a door that shows those in full. */
export function afterAnswers({ summary, answers }: Pick<ResearchResult, "summary" | "answers">): string {
  return summary.split("\n").slice(answers.length).join("\n");
}

/** Written by rule at every level, so it costs no tokens and even a spent budget leaves room for it. */
export function summaryOf(
  result: Omit<ResearchResult, "summary" | "claims">,
  claims: readonly StoredNode[],
  changes: string,
  ending: string = ENDINGS[result.stoppedBy],
): string {
  const low = claims
    .flatMap(({ id, text, claim }) => (claim && isWeakClaim(claim.score) ? [{ id, text, ...claim }] : []))
    .sort((a, b) => a.score - b.score);
  const limitations = [
    ...result.gaps.map((gap) => `${clip(gap.question, 14)} (${gap.kind}) ${gap.reason}`),
    ...result.warnings,
  ];
  const doubts = low.map(({ id, score, stance, text }) => `${id} (${score}, ${stance}): ${clip(text, 12)}`);
  const write = (items: number, length: number): string => {
    const section = (title: string, lines: readonly string[], limit: number): string[] => {
      const more = lines.length > limit ? [`- And ${lines.length - limit} more.`] : [];
      return lines.length > 0
        ? [`${title}:`, ...lines.slice(0, limit).map((line) => `- ${clip(line, length)}`), ...more]
        : [`${title}: none.`];
    };
    return [
      ...result.answers.map((answer) => answerLine(answer, length)),
      `Map ${quoted(clip(result.map, 8))}: ${changes}.`,
      `Completion ${result.completion}/100, at level ${result.level} (${LEVELS[result.level]}), after ${count(result.refinements, "refinement")}. ${ending}`,
      ...section("Limitations", limitations, items + 1),
      ...section("Low-confidence claims", doubts, Math.min(3, items)),
      ...section("Follow-ups", result.followUps, 3),
    ].join("\n");
  };
  const drafts = [write(6, 60), write(3, 45), write(2, 30), write(1, 20), write(0, 12), write(0, 6)];
  return drafts.find((draft) => draft.split(/\s+/).length <= MAX_WORDS) ?? write(0, 3);
}
