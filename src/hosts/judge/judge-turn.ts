import { tmpdir } from "node:os";
import { readFinalMessage } from "../../assess/final-message.js";
import type { FinalMessage } from "../../assess/types.js";
import { isProsePath } from "../../languages/paths.js";
import { describeError } from "../../platform/errors.js";
import { runGit } from "../../platform/git.js";
import type { Database } from "../../platform/store/database.js";
import { withStore } from "../../platform/store/open.js";
import { readTask } from "../../text/task.js";
import { verify } from "../../verify/verify.js";
import type { HookAnswer } from "../hook-event.js";
import { HOST_DEADLINE_MS } from "../host.js";
import { dropForeignWork } from "../turn/attribution.js";
import { saveConversation, type Turn } from "../turn/conversation.js";
import { type Call, NOT_JUDGED, taskOfConversation } from "../turn/turn.js";
import { actOn } from "./act.js";
import { recordUnjudged } from "./escalate.js";
import { HOOK_SOURCE, takeAnswer } from "./inbox-items.js";
import type { Judged } from "./judged.js";
import { lastWords, onlyRead, transcriptOf } from "./last-words.js";
import { needsJudging } from "./needs-judging.js";
import { rule } from "./ruling.js";
import { readTurn } from "./turn-config.js";
import { Watchdog } from "./watchdog.js";
import { unverifiedLine } from "./wording.js";

/** Room before the host's deadline, for one call that judges several places. */
const LAST_MOMENT_MS = HOST_DEADLINE_MS - 40_000;

/** False when the turn turns out to hold nothing of the agent's to judge. */
async function hasWork(call: Call, turn: Turn, tree: string, final: FinalMessage): Promise<boolean> {
  if (!(await needsJudging(call.conversation, turn, tree))) return false;
  if (final.finished || final.claims.length > 0 || turn.blocks > 0 || turn.openedBy === "stop") return true;
  return !(await onlyRead(call, call.conversation.message));
}

/** Whether the agent's tools wrote code or settings that no snapshot shows, such as an ignored `.env`. */
async function wroteUnseen({ repository: { root } }: Call, { written = [] }: Turn): Promise<boolean> {
  const paths = written.filter((path) => !isProsePath(path));
  if (paths.some((path) => !path.startsWith(`${root}/`) && !path.startsWith(`${tmpdir()}/`))) return true;
  const input = paths.filter((path) => path.startsWith(`${root}/`)).join("\0");
  return input !== "" && (await runGit(root, ["check-ignore", "-z", "--stdin"], { input })).exitCode === 0;
}

async function runChecks(db: Database, call: Call, turn: Turn, watchdog: Watchdog): Promise<Judged> {
  const { conversation, repository, trust } = call;
  const { change, config } = await readTurn(repository, turn);
  const budgetMs = Math.max(1, Math.min(config.hook.budgetMs, LAST_MOMENT_MS - process.uptime() * 1000));
  watchdog.allow(budgetMs);
  const facts = {
    wantsChange: turn.openedBy !== "command" && readTask(conversation.prompts.at(-1)).wantsChange,
    workedElsewhere: call.alsoElsewhere === true || (await wroteUnseen(call, turn)),
    earlierFiles: turn.openedBy === "stop" ? null : conversation.files,
    carried: turn.carried ?? [],
    latestPrompt: conversation.prompts.at(-1),
  };
  // Only an assessment needs the whole transcript, and one that cannot be read must not stop the checks.
  const isAssessed = config.assess !== "show" || config.introspection === "lower";
  const transcript = isAssessed && (await transcriptOf(call)) ? call.event.transcript : null;
  const deadline = Date.now() + budgetMs;
  const verdict = await verify({
    db,
    cwd: repository.root,
    base: change.base,
    task: taskOfConversation(conversation),
    message: conversation.message,
    attempt: turn.blocks + 1,
    previous: turn.previous,
    futile: turn.gaveUp ? "the agent has had its tries in this turn" : undefined,
    duringTurn: turn.openedBy !== "stop",
    turn: facts,
    allow: conversation.allowed,
    budgetMs,
    skip: [...config.hook.skip, ...trust.slow],
    transcript,
    source: HOOK_SOURCE,
    run: conversation.session,
    agent: conversation.host,
    signal: watchdog.signal,
  });
  return { db, change, config, verdict, facts, outOfTime: Date.now() >= deadline - 100 };
}

/**
 * Runs the checks on a turn's work. Whatever goes wrong, the agent may stop and the work stays unverified.
 * At a prompt it judges the open work anew, for the user alone.
 */
export async function judgeTurn(call: Call, turn: Turn, tree: string): Promise<HookAnswer> {
  const { conversation, event, trust } = call;
  const watchdog = new Watchdog();
  async function judge(): Promise<HookAnswer> {
    await dropForeignWork(call.repository.root, turn);
    const atStop = event.kind === "stop";
    if (atStop) conversation.message = await lastWords(call);
    const final = readFinalMessage(conversation.message ?? "");
    if (atStop && !(await hasWork(call, turn, tree, final))) {
      turn.state = "ended";
      return {};
    }
    return withStore(async (db) => {
      await takeAnswer(db, conversation, { keepWords: true });
      // Should the host end this process, what is on disk already says that nothing passed.
      Object.assign(turn, { state: "judging", tree });
      conversation.open ??= [NOT_JUDGED];
      saveConversation(conversation);
      const judged = await runChecks(db, call, turn, watchdog);
      const { verdict, facts } = judged;
      const wishes = conversation.prompts.map((prompt) => readTask(prompt).wantsFailingTest);
      const ruling = rule({
        verdict,
        final,
        wantsChange: facts.wantsChange && !facts.workedElsewhere,
        wantsFailingTest: wishes.findLast((wish) => wish !== null) ?? false,
        corrected: turn.corrected === true,
        edited: conversation.edited,
        waiting: event.waiting,
        warnOnly: trust.mode === "warn" || !atStop,
      });
      return actOn(call, turn, judged, ruling);
    });
  }
  try {
    return await watchdog.watch(judge());
  } catch (error) {
    if (process.env.CREDENCE_DEBUG) console.error(error);
    const { message } = describeError(watchdog.signal.aborted ? watchdog.signal.reason : error);
    Object.assign(turn, { state: "ended", tree });
    Object.assign(conversation, {
      open: conversation.open?.[0] === NOT_JUDGED ? [message] : (conversation.open ?? [message]),
      clean: null,
    });
    saveConversation(conversation);
    await recordUnjudged(conversation, turn, message);
    return { notice: unverifiedLine([message]) };
  }
}
