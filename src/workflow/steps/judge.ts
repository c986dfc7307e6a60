import { readFinalMessage } from "../../assess/final-message.js";
import { asksAgent } from "../../platform/config/check.js";
import { readTexts } from "../../platform/git-objects.js";
import { composeHandoff, handoffMarkdown } from "../../records/handoff.js";
import type { Verdict } from "../../records/verdict.js";
import { verify } from "../../verify/verify.js";
import { titleOf } from "../flow/prompt.js";
import type { JudgeInput, Judgement, Stop } from "../flow/runtime.js";
import { charge, reserve } from "../store/spend.js";
import { type StepContext, type StepFunction, Stopped } from "./context.js";
import { historyScore, pastRuns } from "./history.js";
import { attemptOf, outageIn, routeFault, routeVerdict, unscored } from "./route.js";
import { decisionId, recordUnchecked } from "./unchecked.js";
import { openWorkspace, restore, type Workspace } from "./workspace.js";

const OUT_OF_TIME: Stop = {
  by: "ms",
  reason: "The time limit was reached while the work was checked.",
};

async function unresolvedConflicts(
  workspace: Workspace,
  { commit, conflicts }: JudgeInput,
): Promise<string | null> {
  const texts = await readTexts(
    workspace.root,
    conflicts.map((path) => `${commit}:${path}`),
  );
  const marked = conflicts.filter((_, index) => /^(?:<{7}|>{7}) /m.test(texts[index] ?? ""));
  return marked.length > 0 ? `Conflict markers remain in ${marked.join(", ")}.` : null;
}

async function runChecks(
  context: StepContext,
  workspace: Workspace,
  input: JudgeInput,
  futile: string | undefined,
): Promise<{ verdict: Verdict; outage: Stop | undefined }> {
  const { db, plan, signal } = context;
  const { base, task, message, checks, policy, role, agent, attempt } = input;
  const account = { run: plan.flow.run, role, within: input.within };
  // Work that is already paid for is checked even past a limit, unless checking it takes an agent.
  const allowance = checks.some(asksAgent) ? await reserve(db, account, {}) : { msLeft: undefined };
  if ("stop" in allowance) throw new Stopped(allowance.stop);
  await context.announce({
    kind: "checking",
    role,
    text: agent ? "its work is being checked" : "checking the work so far",
  });
  const started = performance.now();
  const deadline = Date.now() + (allowance.msLeft ?? Infinity);
  const verdict = await verify({
    db,
    cwd: workspace.root,
    base,
    task,
    ownWords: plan.untrustedTask ? (input.guidance ?? "") : undefined,
    message,
    role,
    agent,
    attempt,
    futile,
    signal,
    config: plan.config,
    require: policy.require,
    run: plan.flow.run,
    source: "run",
    strict: true,
    fresh: true,
    all: true,
    budgetMs: allowance.msLeft,
    id: decisionId(context),
    // A project that had no checks is held to the tests that the work brings.
    checks: checks.length > 0 ? checks : undefined,
    // Guidance gives fresh retries, so those that are left are not known from the attempt's number.
    policy: { ...policy, maxRetries: attempt - 1 + Math.max(0, policy.maxRetries - input.retries) },
    progress: (line) => context.activity(`${role}: ${line}`),
  });
  const ms = performance.now() - started;
  context.atCommit((tx) => charge(tx, account, { ...verdict.spend, attempts: 0, ms }));
  await restore(workspace);
  const isCutShort = verdict.score === null && Date.now() >= deadline;
  return { verdict, outage: isCutShort ? OUT_OF_TIME : outageIn(verdict) };
}

async function judgementOf(context: StepContext, input: JudgeInput): Promise<[Judgement, Verdict?, Stop?]> {
  const onReply = !input.fault && input.commit === input.base ? input.onReply : "check";
  const noChecks = "It changed no file, and the role has no checks for a reply.";
  if (onReply === "accept") return [unscored(onReply, noChecks)];
  const workspace = await openWorkspace(context, input);
  const unchecked = async (judgement: Judgement): Promise<[Judgement, Verdict]> => [
    judgement,
    await recordUnchecked(context, { ...input, tree: workspace.checkpoint.tree }, judgement),
  ];
  if (onReply === "escalate") return unchecked(unscored(onReply, noChecks));
  const fault = input.fault ?? (await unresolvedConflicts(workspace, input));
  const attempt = attemptOf(input, workspace.checkpoint.tree, fault);
  if (fault) return unchecked(routeFault(attempt, fault));
  const { verdict, outage } = await runChecks(context, workspace, input, attempt.futile);
  const options = input.scoring.history;
  const past = options ? await pastRuns(context.db, context.plan, input.role, options.maxRuns) : [];
  return [
    routeVerdict(attempt, verdict, options && historyScore(past, options, Date.now())),
    verdict,
    outage,
  ];
}

/** What the agent says of its own work is handed on as assumed, whatever it says. */
function handoffOf(verdict: Verdict, { task, message }: JudgeInput): string {
  const { claims, admitsFailure, admitsUnfinished, reducedScope, question } = readFinalMessage(message);
  const open = [admitsFailure, admitsUnfinished, reducedScope, question].flatMap(
    (sentence) => sentence ?? [],
  );
  const assumed = claims.map((claim) => claim.text);
  return handoffMarkdown(
    composeHandoff({ task: titleOf(task), verdict, tree: verdict.tree, assessment: null, assumed, open }),
  ).trim();
}

/** Runs the ladder on one attempt, and decides what becomes of it. */
export const judge: StepFunction<"judge"> = async (context, input) => {
  const [judgement, verdict, outage] = await judgementOf(context, input);
  if (outage) return { outage };
  const { action, score, reason: text } = judgement;
  const { role, attempt } = input;
  context.record({
    kind: "decision",
    role,
    attempt,
    action,
    score,
    text,
    checks: verdict?.checks ?? [],
    verdict: verdict?.id,
    shown: verdict?.shown,
  });
  const passesOn =
    verdict && judgement.verdict && action === "escalate" && context.plan.flow.roles[role]?.reportsTo;
  return passesOn ? { ...judgement, handoff: handoffOf(verdict, input) } : judgement;
};
