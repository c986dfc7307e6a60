import type { Answer } from "../../records/inbox-item.js";
import type { Branch } from "./branch.js";
import { type Assignment, standardFor } from "./job.js";
import { promptFor, titleOf } from "./prompt.js";
import type { Result } from "./result.js";
import type { AskInput, JudgeInput, Judgement, TurnOutput } from "./runtime.js";

/** The pauses after a provider's errors. One more error parks the run. */
const BACKOFF_MS: readonly number[] = [2000, 10_000, 30_000, 120_000, 300_000];

/** One turn that the agent really had. What its provider or a limit cut short is no attempt, and is kept. */
async function takeTurn(branch: Branch, assignment: Assignment): Promise<TurnOutput> {
  const { checks } = standardFor(assignment);
  const role = assignment.holder.name;
  const request = {
    lane: branch.lane,
    base: assignment.job.base,
    role,
    instance: assignment.instance,
    checks,
    title: titleOf(assignment.job.task),
  };
  const prompt = promptFor(assignment, checks);
  for (let errors = 0; ; ) {
    const { commit, session } = assignment;
    const turn = await branch.call("turn", {
      ...request,
      prompt,
      commit,
      session,
      within: branch.within,
    });
    Object.assign(assignment, { commit: turn.commit, session: turn.session, agent: turn.agent });
    if (turn.status === "quota") {
      await branch.call("park", { by: "quota", reason: `${turn.agent} has no quota left: ${turn.error}` });
    } else if (turn.status === "provider-error") {
      const pause = BACKOFF_MS[errors++];
      if (pause) await branch.sleep(pause);
      else {
        await branch.call("park", {
          by: "provider",
          reason: `The provider of ${turn.agent} keeps failing: ${turn.error}`,
        });
        errors = 0;
      }
    } else if (turn.status !== "out-of-time") return turn;
  }
}

/** A reviewer whose provider is out says nothing about the work, so the run parks and asks it again later. */
export async function judged(branch: Branch, input: JudgeInput): Promise<Judgement> {
  for (;;) {
    const outcome = await branch.call("judge", input);
    if (!("outage" in outcome)) return outcome;
    await branch.call("park", outcome.outage);
  }
}

/** Judges the assignment as it stands, and adds that to what was tried. */
export async function judge(
  branch: Branch,
  assignment: Assignment,
  { retries, fault = null }: { retries: number; fault?: string | null },
): Promise<Judgement> {
  const { job, holder, tried, commit, agent } = assignment;
  const attempt = tried.filter((earlier) => earlier.who === holder.name).length + 1;
  const judgement = await judged(branch, {
    ...standardFor(assignment),
    lane: branch.lane,
    base: job.base,
    commit,
    role: holder.name,
    agent,
    attempt,
    retries,
    fault,
    task: [job.task, ...assignment.guidance].join("\n\n"),
    guidance: assignment.guidance.join("\n\n"),
    message: assignment.text,
    lastFailure: retries > 0 ? (assignment.judgement?.failure ?? null) : null,
    conflicts: job.conflicts ?? [],
    scoring: job.scoring,
    onReply: job.onReply === "accept" && assignment.checked ? "escalate" : (job.onReply ?? "check"),
    mayBeUnsettled: job.mayBeUnsettled === true,
    within: branch.within,
  });
  assignment.judgement = judgement;
  assignment.checked ||= judgement.verdict !== null;
  const { action, score, reason } = judgement;
  tried.push({ who: holder.name, attempt, action, score, summary: reason });
  return judgement;
}

/** Lets the role that holds the job try until its work is accepted or must be escalated. */
export async function work(branch: Branch, assignment: Assignment): Promise<void> {
  for (let retries = 0; ; retries++) {
    const turn = await takeTurn(branch, assignment);
    assignment.text = turn.text;
    const fault =
      turn.status === "done" ? null : `The agent did not finish its turn: ${turn.error ?? turn.status}`;
    if ((await judge(branch, assignment, { retries, fault })).action !== "retry") return;
  }
}

export function isAccepted(assignment: Assignment): boolean {
  return assignment.judgement?.action === "accept";
}

export function handTo(branch: Branch, assignment: Assignment, role: string): void {
  Object.assign(assignment, { holder: branch.role(role), instance: 0, session: null });
}

/** Climbs `reportsTo` until the work is accepted or only a person is left. */
export async function climb(branch: Branch, assignment: Assignment): Promise<void> {
  while (!isAccepted(assignment) && assignment.holder.reportsTo && !assignment.judgement?.forPerson) {
    handTo(branch, assignment, assignment.holder.reportsTo);
    await work(branch, assignment);
  }
}

/** Gives the job back to its holder with a person's words and edits, and fresh retries. */
export async function guide(branch: Branch, assignment: Assignment, text: string): Promise<void> {
  assignment.guidance.push(text);
  assignment.commit = await branch.call("adopt", {
    lane: branch.lane,
    base: assignment.job.base,
    commit: assignment.commit,
  });
  await work(branch, assignment);
  await climb(branch, assignment);
}

/** Asks a person and waits. Anything but an approval or guidance is a refusal. */
export async function consult(branch: Branch, question: Omit<AskInput, "lane">): Promise<Answer> {
  const item = await branch.call("ask", { ...question, lane: branch.lane });
  await branch.waitFor(item);
  return branch.call("hear", { item, role: question.role });
}

export function refusal({ by, text }: Answer): string {
  return `${by} rejected the work${text ? `: ${text}` : "."}`;
}

/** Ends at a person, unless the work is already accepted. Then the work becomes the branch's head. */
export async function conclude(branch: Branch, assignment: Assignment): Promise<Result> {
  const { job, tried } = assignment;
  let approved = false;
  while (!approved && !isAccepted(assignment)) {
    const { commit, agent, judgement, holder } = assignment;
    const answer = await consult(branch, {
      base: job.base,
      commit,
      role: holder.name,
      agent,
      task: job.task,
      message: assignment.text,
      tried,
      reason: `${holder.name}: ${judgement?.reason}`,
      verdict: judgement?.verdict ?? null,
    });
    approved = answer.kind === "approve";
    if (approved) break;
    if (answer.kind !== "guide") branch.fail(refusal(answer));
    await guide(branch, assignment, answer.text ?? "");
  }
  branch.head = assignment.commit;
  return { value: assignment.text, score: approved ? 1 : (assignment.judgement?.score ?? null) };
}
