import { judgingLevel } from "../context.js";
import type { Kb } from "../kb/open.js";
import { parseQuery } from "../kb/query.js";
import { type Passage, retrieve } from "../kb/retrieve.js";
import { listed } from "../wording.js";
import { combine } from "./combine.js";
import { coverageOf } from "./coverage.js";
import { type Case, type Evidence, verbatim } from "./evidence.js";
import { splitFacts } from "./facts.js";
import { gather } from "./gather.js";
import { ATTRIBUTION, canJudge, type Hints, type Judged } from "./hints.js";
import { withoutReferenceMarks } from "./reference-marks.js";
import { withSpellings } from "./spelling.js";
import { tidy } from "./statements.js";
import { thingsIn } from "./subject.js";
import { type Weighed, weakestLink } from "./weakest-link.js";

/** Wide enough that one long paper does not crowd out those that could agree or disagree with it. */
const POOL = 50;

/** Scores each fact of a claim against each document, and the claim by its weakest fact. */
export async function judge(
  kb: Kb,
  text: string,
  { question, basis, copied, widen, docs, except = [] }: Hints,
): Promise<Judged> {
  const { context } = kb;
  const foreign = new Set<string>();
  async function open(words: string): Promise<{ trial: Case; passages: Passage[] }> {
    const plain = await parseQuery(kb, words);
    const claim = withSpellings((await widen?.(plain)) ?? plain);
    const found = (await retrieve(kb, claim, widen ? 2 * POOL : POOL, [], docs)).filter(
      ({ source }) => !except.includes(source.doc),
    );
    for (const { source } of found.slice(0, 3))
      if (!canJudge(context, source.language)) foreign.add(source.title);
    const passages = found.filter(({ source }) => canJudge(context, source.language));
    const isCited = docs !== undefined || new Set(found.map(({ source }) => source.doc)).size === 1;
    return { trial: { claim, things: thingsIn(words), isCited, question, basis, copied }, passages };
  }

  // A copy may have been given its source's name, which no other document would bear out.
  const statement =
    (copied && basis ? tidy(basis) : withoutReferenceMarks(text.replace(ATTRIBUTION, "")).trim()) || text;
  const whole = await open(statement);
  const quoted = (basis ? await retrieve(kb, await parseQuery(kb, basis), 10, [], docs) : []).filter(
    (passage) => passage.text.includes(basis ?? "") && canJudge(context, passage.source.language),
  );
  const isWhole = copied || verbatim(whole.trial, whole.passages.slice(0, 10));
  const facts = isWhole ? [{ words: copied ? text : statement, text: statement }] : splitFacts(statement);
  const spoken = coverageOf(whole.trial.claim, whole.passages);
  const weighed: Weighed[] = [];
  const all: Evidence[] = [];
  for (const fact of facts) {
    const { trial, passages } = facts.length > 1 ? await open(fact.text) : whole;
    // "It was built in 2015" alone could be about anything, so the document that fits the whole sentence is read first.
    const lead = whole.passages[0]?.source.doc;
    const ordered = [...quoted, ...passages.filter(({ source }) => source.doc === lead), ...passages];
    const evidence = await gather(kb, trial, ordered);
    const settled = Math.max(0, ...evidence.map((item) => Math.max(item.support, item.against)));
    const coverage = context.local ? 0.75 * spoken + 0.25 * settled : spoken;
    weighed.push({ words: fact.words, evidence, score: combine(evidence, coverage, ATTRIBUTION.test(text)) });
    all.push(...evidence);
  }
  const score = weakestLink(weighed);
  if (foreign.size > 0)
    score.reason += ` Not judged, being in another language: ${listed([...foreign])}. \`credence models pull --multilingual\` reads it.`;
  const sources = all
    .map(({ lines }) => lines[0].passage.source)
    .filter(({ doc }) => score.citations.some((c) => c.doc === doc));
  return {
    claim: { ...score, level: judgingLevel(context) },
    versions: Object.fromEntries(sources.map(({ doc, version }) => [doc, version])),
  };
}
