import { setPriority } from "node:os";
import { describeError } from "../../platform/errors.js";
import { withStore } from "../../platform/store/open.js";
import { describeFinding, openFindings } from "../../records/findings.js";
import type { CheckResult, Verdict } from "../../records/verdict.js";
import { verify } from "../../verify/verify.js";
import type { HookAnswer } from "../hook-event.js";
import { trustedProject } from "../trust.js";
import { withChanges } from "../turn/attribution.js";
import { startBackground } from "../turn/background.js";
import {
  type Background,
  type Conversation,
  recordsOf,
  type Turn,
  withConversation,
} from "../turn/conversation.js";
import { type Call, closeOpenWork, taskOfConversation } from "../turn/turn.js";
import { closeSettledItems, HOOK_SOURCE } from "./inbox-items.js";
import type { Judged } from "./judged.js";
import { gist } from "./wording.js";

const BUDGET_MS = 30 * 60_000;
const POLL_MS = 250;
const NICENESS = 10;

/** Hands what a turn had no time for to a background run. False if nothing is left. */
export async function leaveToBackground(
  { conversation, trust, repository }: Call,
  turn: Turn,
  { verdict, config, outOfTime }: Judged,
  allow: string[],
): Promise<boolean> {
  const isLeft = ({ type, name, status, selected }: CheckResult): boolean =>
    type === "command" &&
    !config.hook.skip.includes(name) &&
    (selected !== undefined ||
      (status === "skipped" && trust.slow.includes(name)) ||
      (status === "inconclusive" && outOfTime));
  const earlier = conversation.background;
  if (!config.hook.background || verdict.files.length === 0 || !(earlier || verdict.checks.some(isLeft)))
    return false;
  // Work whose background run was stopped is still owed one.
  const base =
    earlier && turn.base === turn.start
      ? await withChanges(repository.root, earlier.base, earlier.tree, turn.start).catch(() => verdict.base)
      : verdict.base;
  // A reviewer or a person who has passed the work is not asked again.
  const settled = verdict.checks.filter(
    ({ type }) => verdict.action === "accept" && type !== "command" && type !== "diff",
  );
  const skip = [...config.hook.skip, ...settled.map(({ name }) => name)];
  conversation.background = {
    id: "",
    state: "stopped",
    base,
    tree: verdict.tree,
    skip,
    decides: openFindings(verdict).every(({ check }) =>
      verdict.checks.some((each) => each.name === check && isLeft(each)),
    ),
    allow: [...(earlier?.allow ?? []), ...allow],
  };
  startBackground(conversation);
  return true;
}

/** Brings the conversation up to date with a background run's verdict, and gives what to say at the next prompt. */
function settle(conversation: Conversation, job: Background, verdict: Verdict): HookAnswer {
  const faults = openFindings(verdict).filter(({ severity }) => severity === "fault");
  if (faults.length === 0) {
    if (verdict.action !== "accept")
      return { notice: `Credence: the background run left a doubt. ${gist([verdict.reason])}` };
    if (job.decides) closeOpenWork(conversation);
    return { notice: "Credence: the checks that were left to the background passed." };
  }
  const open = faults.map(describeFinding);
  Object.assign(conversation, { open, clean: null, green: false, allowed: job.allow });
  if (conversation.turn) Object.assign(conversation.turn, { base: job.base, tree: job.tree });
  return {
    notice: `Credence: the last work is not verified. A check that was left to the background failed. ${gist(open)}`,
    context: `Credence ran the remaining checks on your earlier work in ${conversation.root}, and they found this. Mend it, or tell the user why not:\n\n${verdict.feedback}`,
  };
}

/** The background run itself. It ends as soon as its conversation no longer waits for it. */
export async function finishInBackground(session: string, root: string): Promise<void> {
  const saved = (): Conversation | undefined => recordsOf(session).find((record) => record.root === root);
  const identity = saved();
  const conversation = identity && (await withConversation(identity, (held) => held));
  const job = conversation?.background;
  if (!conversation || !job) return;
  const isWanted = (record = saved()): boolean =>
    record?.background?.id === job.id &&
    record.background.state === "running" &&
    (trustedProject(record.project)?.mode ?? "paused") !== "paused";
  if (!isWanted(conversation)) return;
  const stop = new AbortController();
  const poll = setInterval(() => isWanted() || stop.abort(), POLL_MS);
  const report = (say: (held: Conversation) => HookAnswer): Promise<boolean> =>
    withConversation(conversation, (held) => {
      if (!isWanted(held)) return false;
      held.background = { ...job, state: "done", answer: say(held) };
      return true;
    });
  try {
    setPriority(NICENESS);
  } catch {
    // It is already as low as that.
  }
  try {
    await withStore(async (db) => {
      const { base, skip, allow } = job;
      const verdict = await verify({
        ...{ db, base, skip, allow, cwd: root, all: true, budgetMs: BUDGET_MS, duringTurn: true },
        ...{ source: HOOK_SOURCE, run: session, agent: conversation.host, signal: stop.signal },
        task: taskOfConversation(conversation),
        turn: {
          wantsChange: false,
          workedElsewhere: false,
          earlierFiles: null,
          carried: conversation.turn?.carried ?? [],
        },
      });
      const isVoid = verdict.tree !== job.tree;
      const edited = {
        notice:
          "Credence: files were edited during the background run, so it shows nothing. Run `credence verify --all`.",
      };
      const isReported = await report((held) => (isVoid ? edited : settle(held, job, verdict)));
      if (isReported && job.decides && !isVoid && verdict.action === "accept")
        await closeSettledItems(db, conversation, verdict);
    });
  } catch (error) {
    if (!stop.signal.aborted)
      await report(() => ({
        notice: `Credence: the background run failed. ${describeError(error).message}`,
      }));
  } finally {
    clearInterval(poll);
  }
}
