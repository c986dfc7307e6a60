import { basename } from "node:path";
import { messageOf } from "../../platform/errors.js";
import { runGit } from "../../platform/git.js";
import { maskedJson, maskSecrets } from "../../platform/secrets.js";
import type { Queries } from "../../platform/store/database.js";
import { closeItem } from "../../records/inbox.js";
import { MAIN_LANE } from "../flow/branch.js";
import type { Ending } from "../flow/runtime.js";
import type { Plan } from "../plan.js";
import { openQuestions, updateRun } from "../store/run-row.js";
import type { StepContext, StepFunction } from "./context.js";
import { type Delivery, deliver, describeApart } from "./deliver.js";
import { deleteRefs, push, repositoryFor, workRefs } from "./remote.js";
import { type IsSpent, tidy } from "./tidy.js";

export async function closeQuestions(db: Queries, run: string, why: string): Promise<void> {
  for (const item of await openQuestions(db, run)) await closeItem(db, item, why);
}

/** Removes this machine's worktrees that hold nothing but the run's start, or work that is on its branch. */
export async function tidyRun(
  db: Queries,
  plan: Plan,
  ended: { repository: string; delivered: string | null; completed: boolean; dryRun?: boolean },
): Promise<string[]> {
  const { run, base } = plan.flow;
  const { repository, delivered, completed, dryRun } = ended;
  const treesOf = async (...range: string[]): Promise<string[]> =>
    (await runGit(repository, ["log", "--no-show-signature", "--format=%T", ...range, "--"])).stdout.split(
      "\n",
    );
  const safe = new Set([
    ...(await treesOf("-1", base)),
    ...(delivered ? await treesOf(`${base}..${delivered}`) : []),
  ]);
  // Other machines may have carried a lane further than this one saw. Only the lane of a rival or
  // an instance, which has a dash in its name, can hold work that lost.
  const wasCarriedOn = (lane: string): boolean =>
    completed && (lane === MAIN_LANE || (plan.remote !== null && !lane.includes("-")));
  const isSpent: IsSpent = (tree, { root, checkpoint }) =>
    safe.has(tree) || (tree === checkpoint.tree && wasCarriedOn(basename(root)));
  return tidy(db, run, isSpent, { dryRun });
}

async function cleanUp(context: StepContext, { status }: Ending, delivery: Delivery | null): Promise<void> {
  const { db, plan } = context;
  const repository = await repositoryFor(plan, context.checkout);
  const completed = status === "completed";
  await tidyRun(db, plan, { repository, delivered: delivery?.commit ?? null, completed });
  if (!completed) return;
  const refs = workRefs(plan.flow.run);
  await deleteRefs(repository, [refs]);
  if (plan.remote) await push(repository, plan.remote, [`${refs}/*:${refs}/*`], context.signal);
}

/** Leaves the accepted work on a branch and ends the run. It is safe to repeat. */
export const finish: StepFunction<"finish"> = async (context, given) => {
  const { run } = context.plan.flow;
  let ending = given;
  let delivery: Delivery | null = null;
  try {
    delivery = await deliver(context, ending);
  } catch (error) {
    context.signal.throwIfAborted();
    ending = {
      ...ending,
      status: "stopped",
      by: "error",
      reason: ending.reason ?? `The branch could not be made: ${messageOf(error)}`,
    };
  }
  if (delivery?.apart.length) context.record({ kind: "note", role: null, text: describeApart(delivery) });
  await cleanUp(context, ending, delivery).catch((error: unknown) => {
    context.record({ kind: "note", role: null, text: `could not clean up: ${messageOf(error)}` });
  });
  const { status, by, reason, output } = ending;
  context.atCommit(async (tx) => {
    if (status !== "stopped") await closeQuestions(tx, run, `The run ${status}.`);
    await updateRun(tx, run, {
      status,
      stopped_by: by,
      reason: reason && maskSecrets(reason),
      output: maskedJson(output),
      branch: delivery?.branch ?? null,
      activity: null,
    });
  });
  return null;
};
