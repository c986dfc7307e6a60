import type { Verdict } from "./verdict.js";

export type AnswerKind = "approve" | "reject" | "guide";

/** `closed` means that nobody answered: later work settled it, or its run ended. */
export type InboxStatus = "open" | "approved" | "rejected" | "guided" | "closed";

export interface Answer {
  kind: AnswerKind | "close";
  text: string | null;
  by: string;
  at: number;
}

/** One row of the inbox. */
export interface InboxSummary {
  id: string;
  /** The run or conversation that is waiting, if any. */
  run: string | null;
  reason: string;
  status: InboxStatus;
  /** The door that asked: `verify`, `hook`, `run`, `audit`, `api`. */
  source: string;
  /** From 0 to 1. The inbox lists the highest first. */
  urgency: number;
  createdAt: number;
  project: string | null;
  agent: string | null;
  /** An approval is for this git tree and its task only. */
  tree: string | null;
  /** The journal id of the decision in question. */
  decision: string | null;
  answer: Answer | null;
  /** On an open item: an answer that can be taken back until its `at`, and that nothing has acted on. */
  held?: Answer;
  /** In a list, only where it was asked for, and only its start. */
  task?: string;
}

export interface TriedAttempt {
  /** The role or agent that tried. */
  who: string;
  attempt: number;
  action: string;
  score: number | null;
  summary: string;
}

/** All that a person needs in order to decide. */
export interface InboxDetails {
  task?: string;
  verdict?: Verdict;
  /** A unified diff. */
  diff?: string;
  attempts?: TriedAttempt[];
  questions?: string[];
  /** The agent's last words. */
  message?: string;
  /** The folder or branch that holds the work. */
  place?: string;
}

export interface InboxItem extends InboxSummary, InboxDetails {}
