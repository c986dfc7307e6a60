import type { Check } from "../../platform/config/check.js";
import type { Branch } from "./branch.js";
import { type Job, newAssignment, uniqueChecks } from "./job.js";
import { climb, conclude, judge } from "./ladder.js";

/** Testers, reviewers and people have seen each part, so they see the whole only if it leaves doubt. */
function forTheWhole(check: Check): Check {
  return ["tester", "agent", "human"].includes(check.type) ? { ...check, when: "unsure" } : check;
}

/**
 * Merges the work of finished forks into the branch, and verifies it together against the checks of every
 * part. No single author is at fault for a clash, so one goes straight to their supervisor, or to a person.
 * Resolves to the score of the whole, or null if there was nothing to verify.
 */
export async function join(branch: Branch, forks: readonly Branch[]): Promise<number | null> {
  const base = branch.head;
  const changed = forks.filter((fork) => fork.head !== base);
  const known = branch.jobs.length;
  const jobs = changed.flatMap((fork) => fork.jobs.slice(known));
  branch.jobs.push(...forks.flatMap((fork) => fork.jobs.slice(known)));
  if (changed.length === 0) return null;
  const parts = changed.map(({ lane, head }) => ({ lane, commit: head }));
  const { commit, conflicts } = await branch.call("merge", { lane: branch.lane, base, parts });
  const first = jobs[0] ?? branch.jobs.at(-1);
  if (changed.length === 1 || !first) {
    branch.head = commit;
    return null;
  }
  const job: Job = {
    role: first.role,
    task: `These tasks were done side by side, and their work must hold together:\n\n${jobs.map(({ task }) => task).join("\n\n")}`,
    base,
    checks: uniqueChecks(jobs.flatMap(({ checks }) => checks).map(forTheWhole)),
    policy: first.policy,
    scoring: {},
    mayBeUnsettled: jobs.every(({ mayBeUnsettled }) => mayBeUnsettled),
    conflicts,
  };
  const assignment = newAssignment(job, branch.role(first.role), commit);
  await branch.call("note", { role: null, text: `merged the work of ${changed.length} parallel steps` });
  await judge(branch, assignment, {
    retries: job.policy.maxRetries,
    fault:
      conflicts.length > 0
        ? `The parallel work conflicts in ${conflicts.join(", ")}. Keep what each side meant.`
        : null,
  });
  await climb(branch, assignment);
  return (await conclude(branch, assignment)).score;
}
