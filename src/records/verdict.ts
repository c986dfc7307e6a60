import type { Action, Provenance } from "../confidence/index.js";
import type { Spend } from "../platform/budget.js";
import type { FindingKind } from "../platform/config/finding-kinds.js";
import type { Proof } from "./proof.js";

export type CheckStatus = "passed" | "failed" | "inconclusive" | "skipped";
export type Tier = "oracle" | "checklist" | "agent" | "human";

/** `fault`: the work is wrong. `doubt`: cannot be sure, so the next tier looks. `info`: for the record. */
export type Severity = "fault" | "doubt" | "info";

/**
 * `fix`: a test or a proof fails without the change and passes with it. `exercised`: passing tests reach the
 * changed code. `nothing`: none does.
 */
export type Shown = "fix" | "exercised" | "nothing";

/** A changed function that no test ran. */
export interface Unreached {
  file: string;
  line: number;
  name: string;
}

/** What excused a finding: `--allow` or its like, `allow` in the configuration, or the task. */
export interface Excuse {
  source: "flag" | "config" | "task";
  /** The argument, the entry's reason, or the task's own words. */
  words: string;
}

export interface Finding<Kind extends string = FindingKind> {
  kind: Kind;
  severity: Severity;
  /** Relative to the repository's root. */
  file: string | null;
  line: number | null;
  message: string;
  /** The name of the check that found it. */
  check?: string;
  /** Who cleared this doubt or overruled this fault. It then no longer counts. */
  clearedBy?: string;
  /** Set when it was asked for or allowed. Its severity is then `info`. */
  excusedBy?: Excuse;
  /** The argument of `--allow` with which the user can excuse it. */
  allow?: string;
  /** Set when a reviewer gave no verdict because its provider would not answer. */
  outage?: "quota" | "provider";
}

export interface CheckResult {
  name: string;
  type: string;
  status: CheckStatus;
  /** Null unless the check passed or failed. */
  score: number | null;
  detail: string;
  durationMs?: number;
  /** It was ended at its own time limit. */
  timedOut?: boolean;
  /** Set when only part of its suite ran. Tests in files that did not run are counted in their text. */
  selected?: { ran: number; total: number };
  /** What whoever accepts the work should know. It is also in the verdict's `note`. */
  note?: string;
}

/** The result of verifying one tree: the JSON of `credence verify`. */
export interface Verdict<Kind extends string = FindingKind> {
  /** Its id in the journal. */
  id: string;
  action: Action;
  /** One line that says why. */
  reason: string;
  /** `reason` without its last sentence on why a person is needed, where it has one. */
  cause?: string;
  /** What to know about work that was accepted with reservations. */
  note: string | null;
  /** Null where that is unknown or no code changed. Verdicts of the first release have none. */
  shown?: Shown | null;
  /** Set where that was measured. */
  unreached?: Unreached[];
  /** Null when unsettled. */
  score: number | null;
  /** The tier that decided. */
  tier: Tier;
  checks: CheckResult[];
  findings: Finding<Kind>[];
  /** What an agent needs for its next try. Empty when there is nothing to mend. */
  feedback: string;
  provenance: Provenance[];
  /** The git tree that was judged. The verdict holds for no other. */
  tree: string;
  /** The commit or tree that it was compared with. */
  base: string;
  files: string[];
  /** True when an earlier run on the same inputs was reused. */
  cached: boolean;
  /** What testers handed in, and what came of running it. */
  proofs?: Proof[];
  /** What reviewers and models used, if any ran. */
  spend?: Spend;
}
