import type { Check } from "../../platform/config/check.js";
import type { TriedAttempt } from "../../records/inbox-item.js";
import { strongest } from "../../records/shown.js";
import type { Role, RolePolicy, Scoring } from "./flow-types.js";
import type { JudgeInput, Judgement, Session } from "./runtime.js";

/** A task with the standard that it is held to, whoever finishes it. */
export interface Job {
  role: string;
  task: string;
  /** The commit that the work is compared with. */
  base: string;
  checks: Check[];
  policy: RolePolicy;
  scoring: Scoring;
  onReply?: JudgeInput["onReply"];
  mayBeUnsettled?: boolean;
  conflicts?: string[];
}

/** Where a job stands. It changes as the job climbs. */
export interface Assignment {
  job: Job;
  /** The role that has it now. */
  holder: Role;
  instance: number;
  agent: string | null;
  session: Session | null;
  commit: string;
  text: string;
  judgement: Judgement | null;
  /** Whether checks have run on any attempt. Undoing such work does not make it a mere reply. */
  checked: boolean;
  tried: TriedAttempt[];
  /** What a person has said, oldest first. */
  guidance: string[];
}

export function newAssignment(job: Job, holder: Role, commit: string, instance = 0): Assignment {
  const unstarted = { agent: null, session: null, text: "", judgement: null, checked: false };
  return { job, holder, instance, commit, ...unstarted, tried: [], guidance: [] };
}

export function uniqueChecks(checks: readonly Check[]): Check[] {
  return [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()];
}

/** A supervisor adds its own checks and may have its own retries, but never lowers the bar. */
export function standardFor({ job, holder }: Assignment): Pick<Job, "checks" | "policy"> {
  if (holder.name === job.role) return { checks: job.checks, policy: job.policy };
  const own = holder.ownPolicy ? holder.policy : job.policy;
  return {
    checks: uniqueChecks([...job.checks, ...(holder.ownChecks ? holder.checks : [])]),
    policy: {
      ...own,
      require: strongest(holder.policy.require, job.policy.require),
      accept: Math.max(own.accept, job.policy.accept),
      retryBelow: Math.max(own.retryBelow, job.policy.retryBelow),
    },
  };
}
