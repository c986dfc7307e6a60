import { claimBand } from "../../confidence/bands.js";
import { similarity } from "../../text/similarity.js";
import { linkTo, type Source } from "../kb/source.js";
import type { Citation, ClaimScore, Stance } from "../types.js";
import { count } from "../wording.js";
import { DECISIVE, type Evidence, ramp } from "./evidence.js";
import { TESTIMONY_WEIGHT, type Testimony, testimonyOf } from "./testimony.js";

/** By the number of independent sources that agree. One alone cannot reach 85, however strong. */
const AGREEMENT = [0, 0.5, 0.8, 1];
/** The coverage from which a passage that takes no side is worth showing. */
const NEAR = 0.15;
const COPIED = 0.9;
const CONTEXT_CHARS = 250;
const MAX_CITATIONS = 5;
const REMARKS: Readonly<Record<Testimony, string>> = {
  "first-hand": "",
  "second-hand": " Its best source only reports it from other work.",
  tentative: " Its best source only supposes it.",
};

function sourceOf({ lines }: Evidence): Source {
  return lines[0].passage.source;
}

function force({ support, against }: Evidence): number {
  return Math.max(support, against);
}

/** Keeps one of each work: its other versions, and copies of its text, add nothing. */
function independent(evidence: readonly Evidence[]): Evidence[] {
  const kept: Evidence[] = [];
  const seen = new Set<string>();
  for (const item of evidence.toSorted((a, b) => sourceOf(b).strength - sourceOf(a).strength)) {
    const { source, text } = item.lines[0].passage;
    const repeats =
      source.works.some((key) => seen.has(key)) ||
      kept.some(({ lines }) => similarity(lines[0].passage.text, text) >= COPIED);
    for (const key of source.works) seen.add(key);
    if (!repeats) kept.push(item);
  }
  return kept.sort((a, b) => force(b) - force(a));
}

function cite({ lines: [line, ...others] }: Evidence, stance: Citation["stance"]): Citation {
  const { text, page, source } = line.passage;
  const [from, to] = [line.start - CONTEXT_CHARS, line.end + CONTEXT_CHARS];
  const start = from > 0 ? Math.min(line.start, text.indexOf(" ", from) + 1 || from) : 0;
  const end = to < text.length ? Math.max(line.end, text.lastIndexOf(" ", to)) : to;
  const also =
    stance === "supported" ? others.map((other) => ({ quote: other.text, page: other.passage.page })) : [];
  return {
    doc: source.doc,
    quote: line.text,
    stance,
    passage: `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`,
    title: source.title,
    source: source.label,
    reference: source.reference,
    page,
    strength: Math.round(source.strength * 100),
    retracted: source.retracted,
    link: linkTo(source, page),
    ...(also.length > 0 && { also }),
  };
}

function explain(stance: Stance, agree: number, oppose: number, near: boolean, discounted: boolean): string {
  const sources = (n: number, verb: string): string =>
    `${count(n, n > 1 ? "independent source" : "source")} ${verb}${n === 1 ? "s" : ""} it`;
  const reasons: Record<Stance, string> = {
    supported: `${sources(agree, "support")}, and none opposes it.`,
    disputed: `${sources(agree, "support")}, and ${sources(oppose, "oppose")}.`,
    contradicted: `${sources(oppose, "oppose")}, and none supports it.`,
    unsupported: near ? "No passage bears it out as worded." : "No passage was found that speaks to it.",
  };
  return `${reasons[stance]}${discounted ? " A source that is retracted or rated 0 was not counted." : ""}`;
}

/**
 * Turns what each document says into a score. Only an unopposed, supported claim reaches 40, unless it
 * is `attributed`: worded as what some sources say, which a dispute does not make untrue.
 */
export function combine(
  evidence: readonly Evidence[],
  coverage: number,
  attributed = false,
): Omit<ClaimScore, "level"> {
  const counted = evidence.filter((item) => sourceOf(item).strength > 0);
  const agree = independent(counted.filter((item) => item.support >= DECISIVE));
  const oppose = independent(counted.filter((item) => item.against >= DECISIVE && item.support < DECISIVE));
  const discounted = evidence.filter((item) => sourceOf(item).strength === 0 && force(item) >= DECISIVE);
  const nearest = counted.filter((item) => force(item) < DECISIVE).slice(0, coverage >= NEAR ? 2 : 0);

  const weight = (side: Evidence[]): number => side.reduce((sum, item) => sum + sourceOf(item).strength, 0);
  const share = weight(agree) / (weight(agree) + weight(oppose) || 1);
  const testimonies = agree.map((item) => testimonyOf(item.lines[0]));
  const strengths = agree.map(
    (item, at) => sourceOf(item).strength * TESTIMONY_WEIGHT[testimonies[at] ?? "first-hand"],
  );
  const strength = Math.max(0, ...strengths);
  const consensus = (AGREEMENT[agree.length] ?? 1) * share;
  const specificity = Math.max(0, ...counted.map((item) => item.support));
  const opposition = Math.max(0, ...counted.map((item) => item.against));

  const stance: Stance =
    agree.length > 0
      ? oppose.length > 0
        ? "disputed"
        : "supported"
      : oppose.length > 0
        ? "contradicted"
        : "unsupported";
  const ceiling = 22 + 34 * strength + 46 * consensus;
  const [first] = counted;
  const leaning = 32 * Math.sqrt(first?.support ?? 0) - 20 * Math.sqrt(first?.against ?? 0);
  const scores: Record<Stance, number> = {
    supported: 40 + (ceiling - 40) * ramp(specificity, DECISIVE, 0.95),
    disputed: (attributed ? 44 : 19) + 20 * share * specificity,
    contradicted: 10 * (1 - opposition),
    unsupported: Math.min(39, 16 + leaning) * ramp(coverage, 0, NEAR),
  };
  const score = Math.round(Math.min(100, Math.max(0, scores[stance])));
  return {
    score,
    band: claimBand(score),
    stance,
    parts: {
      strength: Math.round(strength * 100),
      consensus: Math.round(consensus * 100),
      specificity: Math.round(specificity * 100),
    },
    coverage: Math.round(coverage * 1000) / 1000,
    citations: [
      ...agree.slice(0, MAX_CITATIONS).map((item) => cite(item, "supported")),
      ...oppose.slice(0, MAX_CITATIONS).map((item) => cite(item, "contradicted")),
      ...[...discounted, ...(stance === "unsupported" ? nearest : [])].map((item) =>
        cite(item, "unsupported"),
      ),
    ],
    reason:
      explain(stance, agree.length, oppose.length, nearest.length > 0, discounted.length > 0) +
      REMARKS[testimonies[strengths.indexOf(strength)] ?? "first-hand"],
  };
}
