import { patchBetween } from "../../platform/git-objects.js";
import { getItem } from "../../records/inbox.js";
import { type DecisionRecord, getEntry, listEntries } from "../../records/journal.js";
import type { Verdict } from "../../records/verdict.js";
import { askPerson } from "../../verify/oracles/human/ask.js";
import { HUMAN } from "../flow/flow-types.js";
import type { AskInput } from "../flow/runtime.js";
import type { StepContext, StepFunction } from "./context.js";
import { recordUnchecked } from "./unchecked.js";
import { commitWorkspace, openWorkspace } from "./workspace.js";

/** The decision that a question is about. One that no check raised is about the last decision on the same files. */
async function verdictFor(context: StepContext, input: AskInput, tree: string): Promise<Verdict> {
  const { db, plan } = context;
  if (input.verdict) return (await getEntry<DecisionRecord>(db, input.verdict)).body.verdict;
  const entries = await listEntries<DecisionRecord>(db, { kind: "decision", run: plan.flow.run });
  const onTree = entries.filter(({ body }) => body.verdict.tree === tree);
  // An author's decision has the project's checks, where a reviewer's has only its word.
  const found = input.agent
    ? onTree.find(({ body }) => body.role === input.role && body.task?.startsWith(input.task))
    : (onTree.find(({ agent }) => agent !== null) ?? onTree[0]);
  const asked = { action: "escalate", score: null, reason: input.reason, feedback: "" } as const;
  return found?.body.verdict ?? recordUnchecked(context, { ...input, tree, attempt: 1 }, asked);
}

/** Puts the work in its worktree for a person to try, and the question in the inbox. */
export const ask: StepFunction<"ask"> = async (context, input) => {
  const { db, plan } = context;
  const { role, agent, reason, task, message } = input;
  const workspace = await openWorkspace(context, input, true);
  const verdict = await verdictFor(context, input, workspace.checkpoint.tree);
  const diff = await patchBetween(workspace.root, input.base, input.commit);
  const item = await askPerson(
    db,
    {
      once: context.id,
      source: "run",
      run: plan.flow.run,
      project: plan.project,
      agent,
      reason,
      // An answer about a mere reply must not count as one about the tree that it started from.
      tree: workspace.checkpoint.tree === workspace.baseTree ? null : workspace.checkpoint.tree,
      details: { task, message, verdict, diff, attempts: input.tried, place: workspace.root },
    },
    {
      notify: plan.config.notify,
      cwd: plan.remote ? workspace.root : plan.root,
      warn: (text) => context.record({ kind: "note", role: null, text }),
    },
  );
  context.record({
    kind: "question",
    role,
    item: item.id,
    text: "needs a person",
  });
  return item.id;
};

/** The answer always comes from the inbox. A signal only says that there is one. */
export const hear: StepFunction<"hear"> = async (context, { item, role }) => {
  const { answer, status } = await getItem(context.db, item);
  if (!answer) throw new Error(`${item} has not been answered`);
  const text = `${status} by ${answer.by}${answer.text ? `: ${answer.text}` : ""}`;
  context.record({ kind: "answer", role, item, text });
  if (answer.kind === "approve")
    context.record({ kind: "decision", role: HUMAN, attempt: 1, action: "accept", score: 1, text });
  return answer;
};

/** A step of its own, so that what a killed turn leaves behind can never pass for a person's edits. */
export const adopt: StepFunction<"adopt"> = async (context, place) =>
  (
    await commitWorkspace(
      context,
      await openWorkspace(context, place, true),
      [place.base],
      "Edits made by a person\n",
    )
  ).commit;
