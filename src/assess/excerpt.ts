import type { TranscriptEvent } from "../transcript/events.js";
import { clip } from "../transcript/fields.js";
import { subjectOf } from "./signals/repeats.js";
import type { Assessment, ExcerptStep } from "./types.js";

const MAX_CHARS = 200_000;
const MAX_TEXT = 3000;
const STEP_COST = 60;

/** A long text keeps its start, each quote in it, and its end. */
function keepQuotes(text: string, quotes: readonly string[]): string {
  if (text.length <= MAX_TEXT) return text;
  const [head, tail] = [text.slice(0, MAX_TEXT / 2), text.slice(-MAX_TEXT / 2)];
  const lost = [...new Set(quotes)].filter((quote) => !head.includes(quote) && !tail.includes(quote));
  return [head, ...lost.sort((a, b) => text.indexOf(a) - text.indexOf(b)), tail].join("\n…\n");
}

/** As much of a transcript as the journal keeps: the task and the marked steps first, then the latest. */
export function excerptOf(
  events: readonly TranscriptEvent[],
  { signals, claims }: Assessment,
): ExcerptStep[] {
  const quotes = new Map<number, string[]>();
  const mark = (step: number | null | undefined, ...quote: string[]): void => {
    if (step) quotes.set(step, [...(quotes.get(step) ?? []), ...quote]);
  };
  mark(events.find(({ kind }) => kind === "user")?.step);
  for (const { step, quote } of signals) mark(step, quote);
  for (const { step, text, evidence } of claims) {
    mark(step, text);
    mark(evidence);
  }
  const kept: ExcerptStep[] = [];
  let size = 0;
  const latestFirst = events.toReversed();
  for (const event of latestFirst.sort((a, b) => Number(quotes.has(b.step)) - Number(quotes.has(a.step)))) {
    const { step, kind } = event;
    const text = keepQuotes("status" in event ? subjectOf(event) : event.text, quotes.get(step) ?? []);
    const call =
      "status" in event ? { output: clip(event.output, 200, 500), status: event.status } : undefined;
    size += STEP_COST + text.length + (call?.output.length ?? 0);
    if (size > MAX_CHARS) break;
    kept.push({ step, kind, text, ...call });
  }
  return kept.sort((a, b) => a.step - b.step);
}
