import type { AgentReply } from "../../agents/agent.js";
import type { Action } from "../../confidence/index.js";
import type { Limits } from "../../platform/budget.js";
import type { Check } from "../../platform/config/check.js";
import type { Answer, TriedAttempt } from "../../records/inbox-item.js";
import type { StopCause } from "../run-types.js";
import type { RolePolicy, Scoring } from "./flow-types.js";

/** Work is a commit, made from `base`. A lane names the worktree in which to lay it out. */
export interface Place {
  lane: string;
  base: string;
  commit: string;
}

/** The limits of one of the chart's steps, which hold for everything inside it. */
export interface StepLimits {
  step: string;
  limits: Limits;
}

export interface Stop {
  by: StopCause;
  reason: string;
}

/** A conversation can go on only on the machine that had it. */
export interface Session {
  id: string;
  home: string;
}

export interface TurnInput extends Place {
  role: string;
  instance: number;
  prompt: string;
  /** The subject of the commit. */
  title: string;
  checks: Check[];
  session: Session | null;
  within: StepLimits[];
}

export interface TurnOutput {
  /** `out-of-time`: one of the run's limits ended it, which says nothing about the work. */
  status: AgentReply["status"] | "out-of-time";
  agent: string;
  text: string;
  error: string | null;
  session: Session | null;
  commit: string;
}

export interface JudgeInput extends Place {
  role: string;
  agent: string | null;
  task: string;
  /** The part of `task` that a person added in the inbox. */
  guidance?: string;
  message: string;
  checks: Check[];
  policy: RolePolicy;
  attempt: number;
  retries: number;
  /** The `failure` of the attempt before. */
  lastFailure: string | null;
  /** Set when the work is known to have failed, so that no check need run. */
  fault: string | null;
  /** Files in which no conflict marker may remain. */
  conflicts: string[];
  scoring: Scoring;
  /** What becomes of a reply that changed no file. The project's own checks say nothing about one. */
  onReply: "check" | "accept" | "escalate";
  /** Work that no check could speak to passes with no score, since a later step will judge it. */
  mayBeUnsettled: boolean;
  within: StepLimits[];
}

export interface Judgement {
  action: Action;
  score: number | null;
  reason: string;
  feedback: string;
  issues: string[];
  /** For whoever takes escalated work over: what is verified, assumed and open. */
  handoff?: string;
  /** The verdict's id in the journal, if checks ran. */
  verdict: string | null;
  /** Equal for the same failure on the same work. */
  failure: string | null;
  /** Only a person can settle it, so no supervisor is asked. */
  forPerson: boolean;
}

export interface AskInput extends Place {
  role: string | null;
  agent: string | null;
  reason: string;
  task: string;
  message: string;
  verdict: string | null;
  tried: TriedAttempt[];
}

export interface Ending {
  status: "completed" | "failed" | "stopped";
  by: StopCause | null;
  reason: string | null;
  output: unknown;
  /** The accepted work so far. */
  head: string;
  /** Accepted work of parallel steps that were never joined. Each builds on `head`. */
  unmerged?: string[];
}

/** Everything with an effect, by name. Each takes and gives plain JSON. */
export interface Steps {
  /** Checks that the agents and the checks can start where they will run. */
  begin(input: null): null;
  turn(input: TurnInput): TurnOutput;
  judge(input: JudgeInput): Judgement | { outage: Stop };
  /** Gives the id of the inbox item. */
  ask(input: AskInput): string;
  /** Reads the answer to an item that is no longer open. */
  hear(input: { item: string; role: string | null }): Answer;
  /** Makes the edits that a person left in the worktree part of the work, and gives its commit. */
  adopt(input: Place): string;
  merge(input: { lane: string; base: string; parts: Omit<Place, "base">[] }): {
    commit: string;
    conflicts: string[];
  };
  /** For each candidate, how far the others agree with it, from 0 to 1. */
  compare(input: { base: string; candidates: { commit: string; text: string }[] }): number[];
  /** Records a line for the timeline. */
  note(input: { role: string | null; text: string }): null;
  /** Stops the run the first time, and lets it through when it is resumed. */
  park(input: Stop): null;
  finish(input: Ending): null;
}

export type StepName = keyof Steps;
export type StepInput<Name extends StepName> = Parameters<Steps[Name]>[0];
export type StepOutput<Name extends StepName> = ReturnType<Steps[Name]>;

export interface StepCall<Name extends StepName = StepName> {
  /** Unique in the run, and the same on every replay. */
  key: string;
  /** The place in the chart that it serves. */
  step: string;
  name: Name;
  input: StepInput<Name>;
}

/** A step that stops is not recorded as finished, so it is tried again when the run is resumed. */
export type StepOutcome<Name extends StepName = StepName> = { output: StepOutput<Name> } | { stop: Stop };

/** A host keeps such a step back until the run is resumed, and then tries it again. The workflow never sees it. */
export function isPause(outcome: unknown): boolean {
  return (outcome as { stop?: Stop } | undefined)?.stop?.by === "paused";
}

/**
 * What a host gives the workflow. The workflow is replayed from its start whenever it is resumed, so it
 * may use nothing else: no clock, no randomness, no files.
 */
export interface Runtime {
  /** Runs a step, or gives its recorded outcome. A step that was cut off runs again. */
  step<Name extends StepName>(call: StepCall<Name>): Promise<StepOutcome<Name>>;
  /** Resolves once the inbox item is no longer open, even if that happened while the run was down. */
  waitFor(item: string): Promise<void>;
  sleep(key: string, ms: number): Promise<void>;
}
