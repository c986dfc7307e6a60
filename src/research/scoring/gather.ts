import type { Kb } from "../kb/open.js";
import type { Passage } from "../kb/retrieve.js";
import { type Case, DECISIVE, type Evidence, headingOf, quotesBasis, verbatim } from "./evidence.js";
import { excerptOf, linesFor } from "./excerpt.js";
import { aboutness, judgeByEntailment } from "./judge-entailment.js";
import { judgeByWords } from "./judge-words.js";
import { hasWordsOf, otherNumber, shortfallOf } from "./shortfall.js";
import { isLocal, isOwnWork } from "./subject.js";
import { isOwnView, viewpointOf } from "./viewpoint.js";
import { vocabularyOf } from "./vocabulary.js";

const MAX_DOCUMENTS = 12;
const PASSAGES_EACH = 6;
/** The lines beyond the excerpt in which a differing number is looked for. */
const RIVALS = 6;
/** Each costs a run of the entailment model. Past the first three, it reads on only while sources keep taking sides. */
const MAX_READINGS = 6;
const SURE_READINGS = 3;
const NO_CLASH = 0.15;

function byDocument(passages: readonly Passage[]): Passage[][] {
  const groups = new Map<string, Map<number, Passage>>();
  for (const passage of passages) {
    const group = groups.get(passage.source.doc) ?? new Map<number, Passage>();
    if (group.size < PASSAGES_EACH && !group.has(passage.id)) group.set(passage.id, passage);
    groups.set(passage.source.doc, group);
  }
  return [...groups.values()].slice(0, MAX_DOCUMENTS).map((group) => [...group.values()]);
}

/** The quote, and the other lines that go on from it or add something of the claim. */
function worthQuoting({ claim }: Case, [first, ...others]: Evidence["lines"]): Evidence["lines"] {
  const said = new Set([...first.terms, ...headingOf(first)]);
  const telling = others.filter(({ terms, passage, start }) => {
    const adds = claim.concepts.filter(({ term, generic }) => !generic && terms.has(term) && !said.has(term));
    for (const { term } of adds) said.add(term);
    return adds.length > 0 || (passage === first.passage && start === first.end + 1);
  });
  return [first, ...telling];
}

async function weigh(kb: Kb, trial: Case, passages: readonly Passage[]): Promise<Evidence | undefined> {
  const { local } = kb.context;
  // A view that a source rejects bears out only the claim that somebody holds it.
  const heard = (await linesFor(trial.claim, passages, local?.embedder))
    .filter((line) => viewpointOf(line, line.passage) !== "rejected" || !isOwnView(trial.claim.text))
    .sort((a, b) => Number(quotesBasis(trial, b)) - Number(quotesBasis(trial, a)));
  const [first, ...rest] = excerptOf(trial.claim, heard);
  if (!first) return undefined;
  const lines: Evidence["lines"] = [first, ...rest];
  const differs = otherNumber(trial, [...new Set([...lines, ...heard.slice(0, RIVALS)])]);
  if (differs) return differs;
  const shortfall = shortfallOf(trial, lines, await vocabularyOf(kb, first.passage.source));
  const evidence = local
    ? await judgeByEntailment(trial, lines, shortfall, local.entailer)
    : judgeByWords(trial, [first, ...heard.slice(1)]);
  if (
    !local &&
    evidence.support < DECISIVE &&
    evidence.against < NO_CLASH &&
    hasWordsOf(trial, lines, shortfall)
  )
    return { ...evidence, lines: worthQuoting(trial, lines), wordsFound: true };
  return { ...evidence, lines: worthQuoting(trial, evidence.lines), missing: shortfall.phrase };
}

/** What each document says about one fact. The passages come best first. Sources that it cites are all read. */
export async function gather(kb: Kb, trial: Case, passages: readonly Passage[]): Promise<Evidence[]> {
  const evidence: Evidence[] = [];
  let [readings, sides] = [0, 0];
  for (const own of byDocument(passages)) {
    kb.context.signal?.throwIfAborted();
    let found = verbatim(trial, own);
    if (!found) {
      const isBasis = own.some(({ text }) => trial.basis !== undefined && text.includes(trial.basis));
      const isNear = own.some((passage) => aboutness(trial, passage) >= (evidence.length === 0 ? 0.3 : 0.45));
      const hasRoom = readings < Math.min(MAX_READINGS, SURE_READINGS + sides);
      if (kb.context.local && !trial.isCited && !isBasis && !(isNear && hasRoom)) continue;
      found = await weigh(kb, trial, own);
      readings++;
      if (found && Math.max(found.support, found.against) >= DECISIVE) sides++;
    }
    if (found) evidence.push(found);
    // That another paper also says "we train for two epochs" is no agreement about this one.
    if (trial.copied && found?.support === 1 && isOwnWork(trial.claim.text)) break;
  }
  const isSettled =
    evidence.some(({ support }) => support >= DECISIVE) && isLocal(trial.claim.text, trial.things);
  return isSettled ? evidence.filter(({ against }) => against < DECISIVE) : evidence;
}
