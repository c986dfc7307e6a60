import type { Branch, Rival } from "./branch.js";
import type { StepOf } from "./flow-types.js";
import { allAtRest } from "./halt.js";
import { type Assignment, type Job, newAssignment } from "./job.js";
import { climb, conclude, isAccepted, work } from "./ladder.js";
import { type Result, textOf } from "./result.js";

/** The candidate to keep: verified ones first, then the one that the others most agree with, then the score. */
export async function mostAgreed<T extends Rival>(branch: Branch, candidates: readonly T[]): Promise<T> {
  const pool = verifiedFirst(candidates);
  const agreement =
    pool.length < 2
      ? []
      : await branch.call("compare", {
          base: branch.head,
          candidates: pool.map((rival) => ({ commit: rival.branch.head, text: textOf(rival.result.value) })),
        });
  const ranked = pool
    .map((rival, index) => ({ rival, agreement: agreement[index] ?? 0, score: rival.result.score ?? 0 }))
    .sort((a, b) => b.agreement - a.agreement || b.score - a.score);
  return (ranked[0] ?? branch.fail(`Step ${branch.step} has no result to choose from.`)).rival;
}

export function verifiedFirst<T extends { result: Result }>(candidates: readonly T[]): readonly T[] {
  const verified = candidates.filter(({ result }) => result.score !== null);
  return verified.length > 0 ? verified : candidates;
}

/** Each instance tries in a worktree of its own. If none is accepted, only one of them escalates. */
async function bestInstance(branch: Branch, job: Job): Promise<Assignment> {
  const role = branch.role(job.role);
  const candidates = await allAtRest(
    Array.from({ length: role.instances }, async (_, instance) => {
      const fork = branch.fork(`${branch.step}-${instance + 1}`);
      const assignment = newAssignment(job, role, job.base, instance);
      await work(fork, assignment);
      fork.head = assignment.commit;
      return {
        branch: fork,
        assignment,
        result: { value: assignment.text, score: assignment.judgement?.score ?? null },
      };
    }),
  );
  const accepted = candidates.filter(({ assignment }) => isAccepted(assignment));
  const unsettled = candidates.filter(({ result }) => result.score === null);
  const pool = [accepted, unsettled, candidates].find((group) => group.length > 0) ?? [];
  const { assignment } = await mostAgreed(branch, pool);
  const text = `kept the work of instance ${assignment.instance + 1}; ${accepted.length} of ${role.instances} were accepted`;
  await branch.call("note", { role: role.name, text });
  return assignment;
}

/** Takes an `assign` step as far as agents can. `conclude` does the rest. */
export async function attempt(
  branch: Branch,
  step: StepOf<"assign">,
  judgedLater: boolean,
): Promise<Assignment> {
  const role = branch.role(step.role);
  const hasStandard = role.ownChecks || role.ownPolicy;
  const job: Job = {
    role: role.name,
    task: [branch.text(step.task), branch.text(step.input)].filter(Boolean).join("\n\nInput:\n"),
    base: branch.head,
    checks: role.checks,
    policy: role.policy,
    scoring: role.scoring,
    onReply: role.ownChecks ? "check" : role.ownPolicy ? "escalate" : "accept",
    mayBeUnsettled: !hasStandard && judgedLater,
  };
  branch.jobs.push(job);
  const selected = Object.hasOwn(branch.selected, role.name) ? branch.selected[role.name] : undefined;
  const several = role.instances > 1 && selected === undefined;
  const assignment = several ? await bestInstance(branch, job) : newAssignment(job, role, job.base, selected);
  if (!several) await work(branch, assignment);
  await climb(branch, assignment);
  return assignment;
}

export async function assign(branch: Branch, step: StepOf<"assign">, judgedLater: boolean): Promise<Result> {
  return conclude(branch, await attempt(branch, step, judgedLater));
}

/** Chooses the one instance that gets the role's later tasks. Every instance is free, as each is a new process. */
export function select(branch: Branch, step: StepOf<"select">): Result {
  const { name, instances } = branch.role(step.role);
  const earlier = Object.hasOwn(branch.selected, name) ? branch.selected[name] : undefined;
  const instance = step.criteria === "round_robin" ? ((earlier ?? -1) + 1) % instances : 0;
  branch.selected = { ...branch.selected, [name]: instance };
  return { value: `${name}-${instance + 1}`, score: null };
}
