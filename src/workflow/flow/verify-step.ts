import { resolvePolicy } from "../../confidence/index.js";
import type { Branch } from "./branch.js";
import type { StepOf } from "./flow-types.js";
import { type Job, newAssignment, uniqueChecks } from "./job.js";
import { climb, conclude, handTo, isAccepted, judge, refusal, work } from "./ladder.js";
import type { Result } from "./result.js";
import { askAboutHead, taskOf } from "./review.js";

/** A `verify` step: judges all the work so far, and routes a low score as `onLow` says. */
export async function verifyStep(branch: Branch, step: StepOf<"verify">): Promise<Result> {
  const { flow, jobs } = branch;
  const { threshold, action = "escalate", to } = step.onLow ?? {};
  const author = jobs.at(-1)?.role ?? to;
  const job: Job = {
    role: author ?? "verify",
    task: taskOf(branch),
    base: flow.base,
    checks: step.oracle ?? uniqueChecks(jobs.length > 0 ? jobs.flatMap(({ checks }) => checks) : flow.checks),
    policy: resolvePolicy(threshold === undefined ? {} : { retryBelow: threshold }, flow.policy),
    scoring: { combine: step.combine },
  };
  const nobody = { name: job.role, brief: "", agents: [], reportsTo: null, instances: 1, scoring: {} };
  const holder = author
    ? branch.role(author)
    : { ...nobody, checks: [], ownChecks: false, policy: job.policy, ownPolicy: false };
  const assignment = { ...newAssignment(job, holder, branch.head), text: branch.text(step.subject) };
  const passed = (score: number | null): Result => ({ value: { approved: true, issues: [] }, score });
  const retries = action === "retry" && author ? 0 : job.policy.maxRetries;
  const judgement = await judge(branch, assignment, { retries });
  if (isAccepted(assignment)) return passed(judgement.score);
  if (action === "fail" && !judgement.forPerson)
    branch.fail(`Step ${branch.step} did not pass: ${judgement.reason}`);
  if (!author) {
    const { reason, verdict } = judgement;
    const answer = await askAboutHead(branch, { role: null, reason, message: assignment.text, verdict });
    if (answer.kind === "approve") return passed(1);
    return answer.kind === "guide" ? verifyStep(branch, step) : branch.fail(refusal(answer));
  }
  if (action !== "surface" && !judgement.forPerson) {
    if (judgement.action === "retry") await work(branch, assignment);
    if (to && !isAccepted(assignment)) {
      handTo(branch, assignment, to);
      await work(branch, assignment);
    }
    await climb(branch, assignment);
  }
  return passed((await conclude(branch, assignment)).score);
}
