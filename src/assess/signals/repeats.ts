import type { CallEvent, TranscriptEvent } from "../../transcript/events.js";
import type { Activity } from "../activity/activity.js";
import type { Signal } from "../types.js";

const LOOP = 3;
/** A search that finds nothing, and a poll, exit with 1 in the ordinary course of work. */
const PROBE =
  /^(?:cd \S+ && )?(?:grep|rg|test|\[|ls|find|diff|which|sleep|pgrep|command -v|git (?:diff|grep)|gh (?:pr checks|run))\s/;

export function subjectOf(call: CallEvent): string {
  if (call.kind === "command") return call.command;
  return call.kind === "edit" ? call.paths.join(", ") : `${call.name} ${call.input}`.trim();
}

/** Output without what differs from one run to the next: times, addresses, line numbers. */
function gist(output: string): string {
  return output
    .slice(-600)
    .replace(/0x[\da-f]+|\d+\.\d+|\d+ ?m?s\b|(?<=:|line )\d+|\d{4,}/g, "")
    .slice(-400);
}

/** The same call failing in the same way, three times running. A failure that changes is progress. */
export function findRepeats(events: readonly TranscriptEvent[], { runs }: Activity): Signal[] {
  const failedRuns = new Set(runs.flatMap((run) => (run.outcome === "failed" ? run.step : [])));
  const passedRuns = new Set(runs.flatMap((run) => (run.outcome === "passed" ? run.step : [])));
  const streaks = new Map<string, { gist: string; times: number; signal?: Signal }>();
  const signals: Signal[] = [];
  for (const event of events) {
    if (!("status" in event)) continue;
    const failed = event.status === "failed" || failedRuns.has(event.step);
    if (!failed && streaks.size === 0) continue;
    const subject = subjectOf(event);
    const streak = streaks.get(subject);
    if (!failed) {
      if (event.status !== "ok" && !passedRuns.has(event.step)) continue;
      if (streak?.signal) streak.signal.resolved = true;
      streaks.delete(subject);
      continue;
    }
    if (subject === "" || (event.kind === "command" && PROBE.test(subject))) continue;
    const now = gist(event.output);
    const next = { gist: now, times: streak?.gist === now ? streak.times + 1 : 1, signal: streak?.signal };
    streaks.set(subject, next);
    if (next.times < LOOP) continue;
    if (!next.signal) {
      next.signal = {
        kind: "repeated-attempt",
        quote: subject.slice(0, 200),
        step: 0,
        dimension: "approach",
        resolved: false,
      };
      signals.push(next.signal);
    }
    next.signal.step = event.step;
    next.signal.detail = `failed ${next.times} times in the same way`;
  }
  return signals;
}
