import { judgingLevel, type ResearchContext } from "../context.js";
import { cleanText } from "../input.js";
import { type Kb, openKb, requireKb } from "../kb/open.js";
import { parseQuery, type Query } from "../kb/query.js";
import { type Passage, perDocument, retrieve } from "../kb/retrieve.js";
import type { ClaimScore } from "../types.js";
import { listed } from "../wording.js";
import { combine } from "./combine.js";
import { coverageOf } from "./coverage.js";
import { type Case, DECISIVE, type Evidence, verbatim } from "./evidence.js";
import { aboutness, judgeByEntailment } from "./judge-entailment.js";
import { judgeByWords } from "./judge-words.js";

/** A score, with the state of each cited source when it was made. */
export interface Judged {
  claim: ClaimScore;
  versions: Record<string, string>;
}

export interface Hints {
  question?: Query;
  basis?: string;
  /** Gives the claim's words more names to be searched by. */
  widen?: (query: Query) => Promise<Query>;
}

export const ATTRIBUTION = /^some (?:sources|studies|evidence) (?:suggests?|finds?|reports?|says?) that /i;
const MAX_PASSAGES = 12;
/** Each costs a run of the entailment model. Past the first three, it reads on only while sources keep taking sides. */
const MAX_READINGS = 6;
const SURE_READINGS = 3;

export function canJudge(context: ResearchContext, language: string): boolean {
  return language === "eng" || language === "und" || context.local?.multilingual === true;
}

async function gather({ context }: Kb, trial: Case, passages: readonly Passage[]): Promise<Evidence[]> {
  const byDocument = new Map<string, Evidence>();
  const force = (item?: Evidence): number => Math.max(item?.support ?? -1, item?.against ?? -1);
  let readings = 0;
  let sides = 0;
  for (const passage of passages) {
    context.signal?.throwIfAborted();
    const earlier = byDocument.get(passage.source.doc);
    let found = verbatim(trial, passage);
    if (!found && force(earlier) >= DECISIVE) continue;
    if (!context.local) found ??= judgeByWords(trial, passage);
    else if (!found && readings < Math.min(MAX_READINGS, SURE_READINGS + sides)) {
      const isBasis = trial.basis !== undefined && passage.text.includes(trial.basis);
      if (!isBasis && aboutness(trial, passage) < (byDocument.size === 0 ? 0.3 : 0.5)) continue;
      readings++;
      found = await judgeByEntailment(trial, passage, context.local);
      if (force(found) >= DECISIVE) sides++;
    }
    if (found && force(found) > force(earlier)) byDocument.set(passage.source.doc, found);
  }
  return [...byDocument.values()];
}

/** The one path by which every claim gets its score, whoever wrote it. */
export async function judgeClaim(
  kb: Kb,
  text: string,
  { question, basis, widen }: Hints = {},
): Promise<Judged> {
  const { context } = kb;
  const plain = await parseQuery(kb, text.replace(ATTRIBUTION, ""));
  const claim = (await widen?.(plain)) ?? plain;
  const found = await retrieve(kb, claim, widen ? 100 : 25);
  const readable = found.filter((passage) => canJudge(context, passage.source.language));
  const quoted = basis
    ? (await retrieve(kb, await parseQuery(kb, basis), 10)).filter((p) => p.text.includes(basis))
    : [];
  const passages = [
    ...quoted.filter((passage) => canJudge(context, passage.source.language)),
    ...perDocument(readable, 3).slice(0, MAX_PASSAGES),
  ];
  const evidence = await gather(kb, { claim, question, basis }, passages);
  const settled = Math.max(0, ...evidence.map((item) => Math.max(item.support, item.against)));
  const spoken = coverageOf(claim, readable);
  const coverage = context.local ? 0.75 * spoken + 0.25 * settled : spoken;
  const score = combine(evidence, coverage, ATTRIBUTION.test(text));
  const foreign = found.slice(0, 3).filter((passage) => !readable.includes(passage));
  if (foreign.length > 0) {
    const titles = listed([...new Set(foreign.map((passage) => passage.source.title))]);
    score.reason += ` Not judged, being in another language: ${titles}. \`credence models pull --multilingual\` reads it.`;
  }
  const cited = evidence
    .map((item) => item.passage.source)
    .filter(({ doc }) => score.citations.some((c) => c.doc === doc));
  return {
    claim: { ...score, level: judgingLevel(context) },
    versions: Object.fromEntries(cited.map(({ doc, version }) => [doc, version])),
  };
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
