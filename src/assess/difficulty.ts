import { DIFFICULTY_MODEL } from "./difficulty-model.js";
import type { PatchSummary } from "./patch.js";
import type { Work } from "./work.js";

/** Counts that grow when an agent finds a task hard. None names the agent or the task. */
export interface Difficulty {
  /** Thousands of characters that the agent wrote, its reasoning included. 0 if nothing went wrong. */
  effort: number;
  /** Commands that did not end well. */
  setbacks: number;
  /** Commands that install something, which shows an environment that was not ready. */
  installs: number;
  /** Times that it went back to editing after running something. */
  rounds: number;
  /** Messages of over 1,500 characters. */
  deliberations: number;
  /** Branches that the diff adds. Null without a diff. */
  branches: number | null;
}

/** A logistic regression on the logarithm of each count. `typical` is that logarithm's mean. */
export interface DifficultyModel {
  /** The log-odds that a typical run failed. */
  base: number;
  terms: Record<keyof Difficulty, { weight: number; typical: number }>;
}

const CHARS_PER_TOKEN = 4;
const LONG_MESSAGE = 1500;
const SHOWS_ERROR = /Traceback|\b[Ee]rror:|not found/;

const WORDS: Record<keyof Difficulty, string> = {
  effort: "thousand characters written",
  setbacks: "commands that went wrong",
  installs: "installs",
  rounds: "rounds of rework",
  deliberations: "long deliberations",
  branches: "new branches in the diff",
};

export function measureDifficulty(
  { events, activity }: Work,
  patch: PatchSummary | undefined,
  outputTokens: number,
): Difficulty {
  const edited = new Set(activity.edits.flatMap((edit) => (edit.matters ? edit.step : [])));
  const difficulty = { setbacks: 0, installs: 0, rounds: 0, deliberations: 0 };
  let written = 0;
  let phase: "exploring" | "editing" | "trying" = "exploring";
  for (const event of events) {
    if (event.kind === "agent" || event.kind === "thought" || event.kind === "edit")
      written += event.text.length;
    if (event.kind === "agent" && event.text.length > LONG_MESSAGE) difficulty.deliberations++;
    if (edited.has(event.step)) {
      if (phase === "trying") difficulty.rounds++;
      phase = "editing";
    } else if (event.kind === "command" && phase === "editing") phase = "trying";
    if (event.kind !== "command") continue;
    written += event.command.length;
    if (event.status !== "ok" || SHOWS_ERROR.test(event.output)) difficulty.setbacks++;
    if (/\binstall\b/.test(event.command)) difficulty.installs++;
  }
  // Reasoning that the transcript leaves out still shows in the token count.
  const effort = Math.max(written, outputTokens * CHARS_PER_TOKEN) / 1000;
  // Length says something only of work that met trouble.
  const isSmooth = difficulty.setbacks + difficulty.installs + difficulty.rounds === 0;
  return {
    effort,
    ...difficulty,
    ...(isSmooth && { effort: 0, deliberations: 0 }),
    branches: patch?.branches ?? null,
  };
}

/** What each count adds to the log-odds of failure, beside a typical run. An unknown count adds nothing. */
function contributions(difficulty: Difficulty, { terms }: DifficultyModel): [keyof Difficulty, number][] {
  return (Object.keys(terms) as (keyof Difficulty)[]).map((name) => {
    const count = difficulty[name];
    return [name, count === null ? 0 : terms[name].weight * (Math.log1p(count) - terms[name].typical)];
  });
}

/** The share of runs under this much difficulty that solved their task. */
export function easeOf(difficulty: Difficulty, model: DifficultyModel = DIFFICULTY_MODEL): number {
  return (
    1 / (1 + Math.exp(contributions(difficulty, model).reduce((sum, [, part]) => sum + part, model.base)))
  );
}

/** The counts that stand out, or undefined if none does. */
export function describeDifficulty(difficulty: Difficulty): string | undefined {
  const high = contributions(difficulty, DIFFICULTY_MODEL)
    .filter(([, part]) => part > 0.1)
    .sort((a, b) => b[1] - a[1])
    .map(([name]) => `${Math.round(difficulty[name] ?? 0)} ${WORDS[name]}`);
  return high.length > 0 ? `Harder going than a typical run: ${high.join(", ")}.` : undefined;
}
