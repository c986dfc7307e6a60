import { resolvePolicy } from "../confidence/index.js";
import { findRepository } from "../platform/git.js";
import { newId } from "../platform/ids.js";
import { maskedJson } from "../platform/secrets.js";
import { traced } from "../platform/tracing.js";
import type { Verdict } from "../records/verdict.js";
import { readChange } from "./change/read-change.js";
import { decideOn } from "./decide/decide.js";
import { recordDecision } from "./decide/record.js";
import type { VerifyOptions } from "./options.js";
import { makePlan } from "./plan/plan.js";
import { runPlan } from "./run/run.js";
import { onSettledTree } from "./run/settled-tree.js";
import { withAnswer } from "./weigh/answer.js";
import { withRequired } from "./weigh/required.js";

export type { VerifyOptions };

/** Change, plan, run, weigh, decide. */
async function judge(options: VerifyOptions): Promise<Verdict> {
  const { db, attempt = 1, previous } = options;
  const deadline = Date.now() + (options.budgetMs ?? Infinity);
  const repository = options.repository ?? (await findRepository(options.cwd));

  const examined = await onSettledTree(repository, async () => {
    const change = await readChange(repository, options.base, options.signal);
    const plan = await makePlan(change, options);
    const run = await runPlan(repository, change, plan, { ...options, deadline });
    return { change, plan, run };
  });
  const { change, plan, run } = examined;

  const work = { project: change.project, tree: change.tree, task: plan.task, run: options.run };
  const evidence = await withAnswer(db, work, await withRequired(run.evidence, change, plan));

  const isStuck = previous?.tree === change.tree && previous.action !== "accept";
  const decision = decideOn(evidence, resolvePolicy(options.policy, plan.config.confidence), {
    retries: attempt - 1,
    futile: isStuck ? "nothing changed since the last try" : options.futile,
  });
  const verdict: Verdict = JSON.parse(
    maskedJson({
      id: options.id ?? newId("dec"),
      ...decision,
      tree: change.tree,
      base: change.base,
      files: change.files.map(({ path }) => path),
      cached: run.cached,
      proofs: evidence.proofs,
      spend: evidence.spend,
    }),
  );
  await recordDecision(verdict, examined, options);
  return verdict;
}

/**
 * Judges the working tree against a base, records the decision in the journal and gives it.
 * It opens no inbox item for an escalation: that is the caller's choice. It throws a `CredenceError`
 * where the work cannot go on (no repository, an unknown base, bad configuration), and on cancellation.
 */
export function verify(options: VerifyOptions): Promise<Verdict> {
  return traced<Verdict>(
    {
      kind: "decision",
      name: "verify",
      run: options.run,
      agent: options.agent,
      result: ({ score, action, reason }) => ({
        score,
        label: action,
        explanation: reason,
        task: options.task,
      }),
    },
    () => judge(options),
  );
}
