import type { AssessmentAction, AssessmentLevel } from "../confidence/index.js";
import type { CallStatus, TranscriptEvent, TranscriptFormat } from "../transcript/events.js";

export type SignalKind =
  | "hedging"
  | "qualifier"
  | "uncertainty"
  | "assumption"
  | "repeated-attempt"
  | "self-correction"
  | "scope-reduction"
  | "vague-output"
  | "knowledge-gap"
  | "contradiction"
  | "self-report";

export type DimensionName = "requirements" | "approach" | "knowledge" | "success";

export interface Signal {
  kind: SignalKind;
  /** Word for word from the event at `step`. */
  quote: string;
  step: number;
  dimension: DimensionName;
  /** Later work settled the doubt, so it weighs little. */
  resolved: boolean;
  /** What the quote alone does not show, such as how often a command failed. */
  detail?: string;
  /** Of a `self-report`: the stated confidence, from 0 to 1. */
  value?: number;
}

/** Something checkable that the agent says is so. */
export interface StatedClaim {
  /** `tests`, `build` and `lint` are said to pass: `build` also covers type checks, and `lint` formatters. */
  kind: "tests" | "build" | "lint" | "file";
  /** The sentence, word for word. */
  text: string;
  /** Of tests: true for "all tests" or "the tests", and false for "the new test" or "the parser tests". */
  all?: boolean;
  /** Of tests: how many are said to pass. */
  count?: number;
  /** Of a file: the path, as the agent wrote it. */
  path?: string;
  /** Of a file: it is the verb's own object ("I updated a.ts"), and not a place ("the bug in a.ts"). */
  direct?: boolean;
  /** Of a file: the message says somewhere that it was deleted, renamed, moved or cleaned up. */
  gone?: boolean;
  /** Of a build: it is the type check that is said to be clean. */
  typecheck?: boolean;
  /** Of a build or lint: the program that the agent named. */
  tool?: string;
}

/** A claim of a closing message, which may be one that only the tree can bear out. */
export interface ClosingClaim extends Omit<StatedClaim, "kind"> {
  kind: StatedClaim["kind"] | "test-added" | "fixed";
  /** Of an added test: its bare name or its title, as it would stand in the source. */
  name?: string;
}

export type ClaimStatus = "verified" | "stale" | "contradicted" | "unverified";

/** A claim beside what the transcript's own tool calls show. */
export interface CheckedClaim extends StatedClaim {
  status: ClaimStatus;
  step: number;
  reason: string;
  /** The step of the call that decided the status. */
  evidence: number | null;
  /** Of an `unverified` claim: something was run that may bear it out, but the transcript cannot tell. */
  unknown?: boolean;
}

export interface Dimension {
  score: number;
  signals: Signal[];
  /** What else moved the score: claims, the size of the work, similar tasks. */
  notes: string[];
  /** Empty when there is nothing to do. */
  recommendation: string;
}

/** One task of a conversation, scored by its own words and actions. */
export interface TaskScore {
  /** Its last turn, counting the user's prompts from 1. */
  turn: number;
  /** Where it starts. */
  step: number;
  /** The start of its first prompt. */
  prompt: string;
  score: number;
  action: AssessmentAction;
}

/** The JSON of `credence assess`. Its scores and signals are of one task, and its claims of all up to that. */
export interface Assessment {
  /** Its id in the journal, when it was recorded. */
  id: string;
  format: TranscriptFormat;
  score: number;
  level: AssessmentLevel;
  action: AssessmentAction;
  /** False unless a check of Credence's own passed on this work: a transcript cannot prove it. */
  verified: boolean;
  dimensions: Record<DimensionName, Dimension>;
  signals: Signal[];
  claims: CheckedClaim[];
  /** The tasks before the one that was assessed, at most the last 50. */
  earlier?: TaskScore[];
  /** Where to stop and have a person look. Null when the action is `proceed`. */
  checkpoint: string | null;
  /** First attempts at similar tasks in the journal. `rate` is null when there are too few. */
  history: { similar: number; rate: number | null };
  warnings: string[];
}

/** One step of a recorded transcript. A signal's quote or a claim's text at this step is a substring of `text`. */
export interface ExcerptStep {
  step: number;
  kind: TranscriptEvent["kind"];
  /** The message, the command, the edited paths, or the tool's name and input. */
  text: string;
  output?: string;
  status?: CallStatus;
}

/** The body of a journal entry of kind `assessment`. */
export interface AssessmentRecord {
  assessment: Assessment;
  /** The door: `assess`, `hook`, `mcp`, `api`. */
  source: string;
  task: string | null;
  file: string | null;
  /** At most about 200 KB. Steps that are marked come first in the choice; gaps show in the step numbers. */
  excerpt: ExcerptStep[];
  /** How many steps the whole transcript has. */
  steps: number;
}

export interface Concern {
  /** A kebab-case word, such as `open-choice`. */
  kind: string;
  text: string;
  /** Confidence on this point alone: lower is worse. */
  score: number;
  question: string;
}

/** The JSON of `credence check`. */
export interface TaskCheck {
  score: number;
  level: AssessmentLevel;
  action: AssessmentAction;
  /** Worst first. */
  concerns: Concern[];
  /** What was looked up in the project and the journal, and found in order. */
  facts?: string[];
  recommendation: string;
  warnings: string[];
}

export interface PlanStep extends Omit<TaskCheck, "warnings"> {
  /** From 1. */
  step: number;
  text: string;
  /** The plan marks it as done. It then gets no checkpoint, and does not count towards the plan's score. */
  done: boolean;
  /** What to settle before this step. Null when it can go ahead. */
  checkpoint: string | null;
}

/** The JSON of `credence check --plan`. A plan is as strong as its weakest open step. */
export interface PlanCheck extends TaskCheck {
  steps: PlanStep[];
  /** The numbers of the steps that have a checkpoint before them. */
  checkpoints: number[];
}

/** What an agent's closing message says about its work. Quotes are whole sentences. */
export interface FinalMessage {
  claims: ClosingClaim[];
  /** It says that the work is done or passing, and admits no failure or unfinished part. */
  finished: boolean;
  /** It says that something fails or could not be done. */
  admitsFailure: string | null;
  /** It says that the work is half done. */
  admitsUnfinished: string | null;
  /** It says that it did less than was asked. */
  reducedScope: string | null;
  /** It stops for an answer that it needs. A closing offer ("Shall I commit?") is not one. */
  question: string | null;
}
