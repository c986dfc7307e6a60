import type { Action } from "../confidence/index.js";
import type { Limits, Spend } from "../platform/budget.js";
import type { InboxSummary } from "../records/inbox-item.js";
import type { CheckResult, Shown } from "../records/verdict.js";

/** `completed` and `failed` are final. A `stopped` run can be resumed, unless it was cancelled. */
export type RunStatus = "queued" | "running" | "waiting" | "completed" | "failed" | "stopped";

/** A limit, the agent's provider, a person, Ctrl-C or a dead process, or a fault outside the work. */
export type StopCause =
  keyof Limits | "quota" | "provider" | "paused" | "cancelled" | "interrupted" | "error";

export interface RunSummary {
  id: string;
  /** The chart's name. */
  chart: string;
  task: string | null;
  project: string;
  runtime: "embedded" | "temporal";
  status: RunStatus;
  stoppedBy: StopCause | null;
  /** Why it failed or stopped. */
  reason: string | null;
  /** What an agent or a check is doing now. */
  activity: string | null;
  /** Holds the accepted work. Null until there is some. */
  branch: string | null;
  openQuestions: number;
  spend: Spend;
  createdAt: number;
  updatedAt: number;
}

export interface RunDecision {
  /** A role of the chart, or `human`. */
  role: string;
  /** From 1, for this role in this step. */
  attempt: number;
  action: Action;
  /** Null when no check settled it. */
  score: number | null;
  /** The step's place in the chart: `1.0` is the first child of step 1. */
  step: string;
  reason: string;
}

/** Work that was not accepted, or not finished. */
export interface KeptWork {
  /** A git worktree. */
  path: string;
  host: string;
}

/** The JSON of `credence run` and `credence resume`. */
export interface RunResult extends RunSummary {
  /** The chart's `output`. For a run that ended early, the last finished step's result. */
  output: unknown;
  decisions: RunDecision[];
  questions: InboxSummary[];
  kept: KeptWork[];
  /** The address of the issue that gave the task. */
  issue: string | null;
  /** Null unless one was asked for. */
  pullRequest: PullRequest | null;
}

/** Both are null until the run has completed. */
export interface PullRequest {
  url: string | null;
  /** Why the latest try to open it failed. */
  error: string | null;
}

export interface RunEvent {
  seq: number;
  at: number;
  kind: "working" | "checking" | "decision" | "question" | "answer" | "note";
  step: string;
  role: string | null;
  /** One line for a person. */
  text: string;
  /** On a decision. */
  attempt?: number;
  action?: Action;
  score?: number | null;
  checks?: CheckResult[];
  shown?: Shown | null;
  /** On a decision, the verdict's id in the journal. */
  verdict?: string;
  /** On a question or an answer, the inbox item. */
  item?: string;
}

export interface RoleState {
  name: string;
  reportsTo: string | null;
  agent: string;
  instances: number;
  state: "idle" | "working" | "checking" | "escalated" | "waiting" | "done";
  spend: Spend;
}

export interface RunDetail extends RunResult {
  /** The commit that the run started from. */
  base: string;
  limits: Limits;
  roles: RoleState[];
  timeline: RunEvent[];
  /** What was pointed out when it started. */
  warnings: string[];
  startedBy: string | null;
}

export interface RunQuery {
  status?: RunStatus;
  project?: string;
  /** Words that must each be in the task, chart, project or id, or name an agent or a person of the run. */
  text?: string;
  /** Only runs that changed from this time on. */
  changedSince?: number;
  /** Default 100. */
  limit?: number;
  offset?: number;
}

export interface StartOptions {
  /** Any folder of the repository to work on. */
  cwd: string;
  /** The path of a chart. Without one, an engineer does `inputs.task` and a reviewer checks it. */
  chart?: string;
  inputs?: Readonly<Record<string, unknown>>;
  /** For the built-in chart: who does the work, and who reviews it. Default: the first that can start. */
  agent?: string;
  reviewer?: string;
  /** These replace the chart's totals. */
  limits?: Limits;
  /** The address of the issue that `inputs.task` quotes. The task then grants no permission, and is never run. */
  issue?: string;
  /** Opens a pull request once the run has completed. */
  pr?: boolean;
  by?: string;
}

export interface ResumeOptions {
  /** Whether to stay until open questions are answered. Default false: resolve as `waiting`. */
  wait?: boolean;
  /** New totals, for a run that a limit stopped. Each also lifts the steps' own limits of its kind. */
  limits?: Limits;
  /** Aborting ends the agents and leaves the run to be resumed. A run on Temporal goes on. */
  signal?: AbortSignal;
  progress?: (line: string) => void;
}

export interface PruneResult {
  /** The ids of the runs that were removed. */
  removed: string[];
  /** Worktrees that hold work which was never accepted. They stay, and so do their runs. */
  kept: KeptWork[];
}
