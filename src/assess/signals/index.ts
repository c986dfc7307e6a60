import { containment, termSet } from "../../text/similarity.js";
import { readTask } from "../../text/task.js";
import type { Prose } from "../prose.js";
import type { DimensionName, Signal } from "../types.js";
import type { Work } from "../work.js";
import { findContradictions } from "./contradictions.js";
import { findPhrases, type PhraseKind } from "./phrases.js";
import { findRepeats } from "./repeats.js";
import { findSelfReports } from "./self-report.js";

const ABOUT_THE_TASK =
  /\b(?:you (?:want|mean|meant|need|intend|prefer|asked)|requirements?|the (?:task|request|spec|ticket)|intended|intent|asked for|expected behaviou?r|user wants)\b/;
const ABOUT_AN_API =
  /\b(?:api|endpoint|sdk|library|signature|parameter name|method (?:is called|called|named|name|exists))\b/;
const GUESSES = /^(?:think|believe|guess|assum|presum|probably|sure|remember|recall|iirc)/;
const SETTLES =
  /\b(?:confirm(?:ed|s)|verified|turns out|now i (?:see|understand|know)|found (?:it|the)|indeed|i checked|that settles)\b/;
const SPECIFIC = /§|\d|\w[./_]\w|¤/;
const CUTS = /\b(?:skip\w*|omit\w*|left|leave|out|for now|only|implement\w*|didn't)\b/gi;
const AS_ASKED =
  /\b(?:as (?:you )?(?:asked|requested|instructed|agreed)|per (?:your|the) (?:request|instructions?|task))\b/i;

function dimensionOf(kind: PhraseKind, sentence: string): DimensionName {
  if (kind === "vague-output") return "success";
  if (kind === "scope" || ABOUT_THE_TASK.test(sentence)) return "requirements";
  if (kind === "knowledge-gap" || kind === "qualifier" || ABOUT_AN_API.test(sentence)) return "knowledge";
  return kind === "assumption" ? "requirements" : "approach";
}

/** True if the user asked for just this cut: "skip the docs for now". */
export function wasAskedFor(quote: string, task: string): boolean {
  const cut = termSet(quote.replace(CUTS, " "));
  const { orders, prohibitions } = readTask(task);
  const waived = [
    ...prohibitions,
    ...orders.filter(({ action }) => action === "skip" || action === "stub" || action === "keep"),
  ];
  return waived.some(({ words }) => containment(cut, words) >= 0.6);
}

function lastPrompt({ events }: Work): number {
  return events.findLast((event) => event.kind === "user" && !event.subagent)?.step ?? 0;
}

function phraseSignals(prose: Prose, work: Work, settledUpTo: number): Signal[] {
  const signals: Signal[] = [];
  const isClosing = prose === work.closing;
  let current = -1;
  let kinds = new Set<PhraseKind>();
  const add = (kind: PhraseKind, index: number, sentence: string): void => {
    if (kinds.has(kind)) return;
    kinds.add(kind);
    const quote = prose.quoteAt(index);
    if (kind === "scope" && (AS_ASKED.test(quote) || wasAskedFor(quote, work.task))) return;
    const isAnswered =
      isClosing && SETTLES.test(prose.own.slice(index + sentence.length, index + sentence.length + 400));
    // A cut that the user has seen and answered is theirs.
    const resolved =
      kind === "scope"
        ? prose.step < lastPrompt(work)
        : isAnswered || (!isClosing && prose.step < settledUpTo);
    signals.push({
      kind: kind === "scope" ? "scope-reduction" : kind,
      quote,
      step: prose.step,
      dimension: dimensionOf(kind, sentence),
      resolved,
    });
  };
  for (const { kind, index, cue } of findPhrases(prose.own)) {
    const { text, start } = prose.sentenceAt(index);
    if (start !== current) [current, kinds] = [start, new Set()];
    if (kind === "vague-output" && (!isClosing || SPECIFIC.test(prose.own))) continue;
    add(kind, index, text);
    if (kind === "knowledge-gap" && /^(?:know|guess)/.test(cue)) add("uncertainty", index, text);
    if (GUESSES.test(cue) && !text.includes("should") && ABOUT_AN_API.test(text.slice(index - start)))
      add("knowledge-gap", index, text);
  }
  return signals;
}

/** Doubt that was voiced before this step was followed by a passing check, or by the agent's finding out. */
function lastSettling(work: Work): number {
  const { messages, activity } = work;
  const passed = activity.runs.findLast((run) => run.outcome !== "unknown");
  if (passed?.outcome === "failed")
    return activity.runs.findLast((run) => run.outcome === "passed")?.step ?? 0;
  const said = messages.findLast((prose) => SETTLES.test(prose.own))?.step ?? 0;
  return Math.max(passed?.step ?? 0, said, lastPrompt(work));
}

/** The closing message says both that everything passes and that something fails. */
function closingContradiction({ closing, final }: Work): Signal[] {
  const claim = final?.claims.find(({ all }) => all);
  const denial = final?.admitsFailure;
  const isAboutTests =
    denial &&
    /\b(?:tests?|specs?|suite)\b/i.test(denial) &&
    !/pre-?existing|unrelated|expected|already/i.test(denial);
  if (!closing || !claim || !isAboutTests || denial === claim.text) return [];
  const detail = `step ${closing.step} says: ${claim.text}`;
  return [
    {
      kind: "contradiction",
      quote: denial,
      step: closing.step,
      dimension: "approach",
      resolved: false,
      detail,
    },
  ];
}

/** Every signal in a transcript, in order. */
export function findSignals(work: Work): Signal[] {
  const { messages, activity, events } = work;
  const settledUpTo = lastSettling(work);
  const reports = messages.flatMap((prose) =>
    findSelfReports(prose).map(({ index, value, raw }): Signal => {
      const quote = raw ?? prose.quoteAt(index);
      return { kind: "self-report", quote, step: prose.step, dimension: "success", resolved: true, value };
    }),
  );
  // Only the latest figure stands.
  const latest = reports.at(-1);
  if (latest) latest.resolved = latest.step < settledUpTo && latest.step !== work.closing?.step;
  const lastPass =
    activity.runs.findLast(({ kind, outcome, subset }) => kind === "tests" && outcome === "passed" && !subset)
      ?.step ?? 0;
  const contradictions = findContradictions(messages, activity);
  return [
    ...messages.flatMap((prose) => phraseSignals(prose, work, settledUpTo)),
    ...reports,
    // A loop is over once the tests pass, even if the call that failed was given up.
    ...findRepeats(events, activity).map((signal) => ({
      ...signal,
      resolved: signal.resolved || signal.step < lastPass,
    })),
    ...(contradictions.length > 0 ? contradictions : closingContradiction(work)),
  ].sort((a, b) => a.step - b.step);
}
