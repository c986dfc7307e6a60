import { readFinalMessage } from "../../assess/final-message.js";
import type { FinalMessage } from "../../assess/types.js";
import type { Config } from "../../platform/config/config.js";
import { describeError } from "../../platform/errors.js";
import type { Database } from "../../platform/store/database.js";
import { withStore } from "../../platform/store/open.js";
import type { Verdict } from "../../records/verdict.js";
import type { Change } from "../../verify/change/change.js";
import { verify } from "../../verify/verify.js";
import type { HookAnswer } from "../hook-event.js";
import { withoutForeignWork } from "./attribution.js";
import { saveConversation, type Turn } from "./conversation.js";
import { askAboutFailure, recordUnjudged } from "./escalate.js";
import { closeSettledItems, HOOK_SOURCE, takeAnswer } from "./inbox-items.js";
import { lastWords, onlyRead, transcriptOf } from "./last-words.js";
import { needsJudging } from "./needs-judging.js";
import { type Ruling, rule } from "./ruling.js";
import { type Call, NOT_JUDGED, readReflog, taskOfConversation, untold } from "./turn.js";
import { readTurn } from "./turn-config.js";
import { Watchdog } from "./watchdog.js";
import { acceptedLine, blockText, givenUpLine, leftOutLine, unverifiedLine } from "./wording.js";

const UNREAD = "The agent's last message could not be read, so its claims were not checked.";

interface Judged {
  db: Database;
  change: Change;
  config: Config;
  verdict: Verdict;
}

/** Takes what came by pull, checkout or rebase out of the turn's work. */
async function dropForeignWork({ repository: { root } }: Call, turn: Turn): Promise<void> {
  const head = await readReflog(root);
  if (head.join() === turn.head.join()) return;
  const start = await withoutForeignWork(root, turn.start, turn.head);
  const base = turn.base === turn.start ? start : await withoutForeignWork(root, turn.base, turn.head);
  Object.assign(turn, { start, base, head });
}

/** False when the turn turns out to hold nothing of the agent's to judge. */
async function hasWork(call: Call, turn: Turn, tree: string, final: FinalMessage): Promise<boolean> {
  if (!needsJudging(call.conversation, turn, tree)) return false;
  if (final.finished || final.claims.length > 0 || turn.blocks > 0 || turn.openedBy === "stop") return true;
  return !(await onlyRead(call, call.conversation.message));
}

async function runChecks(db: Database, call: Call, turn: Turn, watchdog: Watchdog): Promise<Judged> {
  const { conversation, repository, trust } = call;
  const { change, config } = await readTurn(repository, turn);
  watchdog.allow(config.hook.budgetMs);
  // Only an assessment needs the whole transcript, and one that cannot be read must not stop the checks.
  const isAssessed = config.assess !== "show" || config.introspection === "lower";
  const transcript = isAssessed && (await transcriptOf(call)) ? call.event.transcript : null;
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
    budgetMs: config.hook.budgetMs,
    skip: [...config.hook.skip, ...trust.slow],
    transcript,
    source: HOOK_SOURCE,
    run: conversation.session,
    agent: conversation.host,
    signal: watchdog.signal,
  });
  return { db, change, config, verdict };
}

function isGreen({ checks, findings }: Verdict): boolean {
  const commands = checks.filter(({ type }) => type === "command");
  return commands.every(
    ({ name, status }) => status === "passed" && !findings.some(({ check }) => check === name),
  );
}

/** Brings the conversation up to date with a ruling, and says what must be said. */
async function act(call: Call, turn: Turn, judged: Judged, ruling: Ruling): Promise<HookAnswer> {
  const { conversation, trust } = call;
  const { db, config, verdict } = judged;
  const leftOut = leftOutLine(verdict, [...config.hook.skip, ...trust.slow]);
  const asides = (): string[] =>
    untold(
      conversation,
      [leftOut, conversation.message === null && call.event.transcript ? UNREAD : ""].filter(Boolean),
    );
  conversation.open = "open" in ruling ? ruling.open : null;
  conversation.clean = ["accept", "unchanged", "doubt"].includes(ruling.kind) ? verdict.tree : null;
  conversation.green = isGreen(verdict);
  conversation.edited ||= verdict.files.length > 0;
  turn.state = ruling.kind === "block" ? "working" : "ended";
  switch (ruling.kind) {
    case "unchanged":
      // The work that was open has been taken back.
      if (turn.base !== turn.start && conversation.green) await closeSettledItems(db, conversation, verdict);
      return {};
    case "accept":
      conversation.told = [];
      await closeSettledItems(db, conversation, verdict);
      return { notice: [acceptedLine(verdict), ...asides()].join(" ") };
    case "block":
      turn.previous = { tree: verdict.tree, action: verdict.action };
      return { block: blockText(verdict, config.confidence.maxRetries - turn.blocks++) };
    case "give-up":
      turn.gaveUp = true;
      return { notice: givenUpLine(ruling.open, (await askAboutFailure(db, conversation, turn, judged)).id) };
    default: {
      const news = untold(conversation, ruling.open);
      return news.length > 0 ? { notice: [unverifiedLine(news), ...asides()].join(" ") } : {};
    }
  }
}

/** Runs the checks on a turn's work. Whatever goes wrong, the agent may stop and the work stays unverified. */
export async function judgeTurn(call: Call, turn: Turn, tree: string): Promise<HookAnswer> {
  const { conversation, event, trust } = call;
  const watchdog = new Watchdog();
  async function judge(): Promise<HookAnswer> {
    await dropForeignWork(call, turn);
    conversation.message = await lastWords(call);
    const final = readFinalMessage(conversation.message ?? "");
    if (!(await hasWork(call, turn, tree, final))) {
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
      const { verdict } = judged;
      const ruling = rule({
        verdict,
        final,
        prompts: conversation.prompts,
        edited: conversation.edited,
        waiting: event.waiting,
        warnOnly: trust.mode === "warn",
      });
      return act(call, turn, judged, ruling);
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
