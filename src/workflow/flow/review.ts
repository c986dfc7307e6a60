import { DEFAULT_POLICY } from "../../confidence/index.js";
import type { Answer } from "../../records/inbox-item.js";
import type { Branch } from "./branch.js";
import { HUMAN, type StepOf } from "./flow-types.js";
import { newAssignment } from "./job.js";
import { conclude, consult, guide, judged } from "./ladder.js";
import { type Result, type Review, textOf } from "./result.js";
import type { Judgement } from "./runtime.js";

const MAX_TASKS_SHOWN = 20;

/** What the run's work so far was meant to do. */
export function taskOf(branch: Branch): string {
  const tasks = new Set(branch.jobs.slice(-MAX_TASKS_SHOWN).map((job) => job.task));
  return [...tasks].join("\n\n") || textOf(branch.flow.inputs.task);
}

/** Sends a person's guidance to the role that worked last. Undefined if none has. */
export async function rework(branch: Branch, guidance: string): Promise<Result | undefined> {
  const last = branch.jobs.at(-1);
  if (!last) return undefined;
  const assignment = newAssignment({ ...last, base: branch.head }, branch.role(last.role), branch.head);
  await guide(branch, assignment, guidance);
  return conclude(branch, assignment);
}

export function askAboutHead(
  branch: Branch,
  question: { role: string | null; reason: string; message: string; verdict?: string | null },
): Promise<Answer> {
  const place = { base: branch.flow.base, commit: branch.head };
  return consult(branch, {
    ...place,
    agent: null,
    task: taskOf(branch),
    tried: [],
    verdict: null,
    ...question,
  });
}

export function stopIfRejected(branch: Branch, review: Review, who: string): void {
  if (!review.approved)
    branch.fail(`${who} rejected the work: ${review.issues.join(" ") || "no reason was given."}`);
}

/**
 * A `review` or `approve` step. A reviewer that gives no verdict hands the question to a person.
 * A rejection fails the run unless `isRead` says that a later step acts on it.
 */
export async function review(
  branch: Branch,
  step: StepOf<"review" | "approve">,
  isRead: boolean,
): Promise<Result> {
  const name = step.type === "review" ? step.reviewer : step.approver;
  const role = name === HUMAN && !Object.hasOwn(branch.flow.roles, HUMAN) ? null : name;
  const rubric = branch.text(step.rubric);
  let message = branch.text(step.subject);
  const guidance: string[] = [];
  const settle = (value: Review, score: number, who: string): Result => {
    if (!isRead) stopIfRejected(branch, value, who);
    return { value, score };
  };
  for (let attempt = 1; ; attempt++) {
    let judgement: Judgement | undefined;
    if (role) {
      const { brief, instances } = branch.role(role);
      const outlook = [brief, rubric].filter(Boolean).join("\n");
      judgement = await judged(branch, {
        lane: branch.lane,
        base: branch.flow.base,
        commit: branch.head,
        role,
        agent: null,
        message,
        attempt,
        task: [taskOf(branch), ...guidance].join("\n\n"),
        checks: [
          { type: "agent", role: Array(instances).fill(role), ...(outlook && { rubric: outlook }) },
          { type: "diff", enabled: false },
        ],
        policy: { ...DEFAULT_POLICY, maxRetries: 0 },
        retries: 0,
        lastFailure: null,
        fault: null,
        conflicts: [],
        scoring: {},
        onReply: "check" as const,
        mayBeUnsettled: false,
        within: branch.within,
      });
      const { action, score, issues } = judgement;
      if (score !== null) return settle({ approved: action === "accept", issues }, score, name);
    }
    const reason = judgement
      ? `${name} gave no verdict: ${judgement.reason}`
      : rubric || "The chart asks for your approval.";
    const answer = await askAboutHead(branch, { role, reason, message, verdict: judgement?.verdict ?? null });
    if (answer.kind === "approve") return settle({ approved: true, issues: [] }, 1, answer.by);
    if (answer.kind !== "guide")
      return settle({ approved: false, issues: answer.text ? [answer.text] : [] }, 0, answer.by);
    guidance.push(answer.text ?? "");
    message = String((await rework(branch, answer.text ?? ""))?.value ?? message);
  }
}
