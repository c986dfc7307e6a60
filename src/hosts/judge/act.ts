import { openFindings } from "../../records/findings.js";
import type { Verdict } from "../../records/verdict.js";
import type { HookAnswer } from "../hook-event.js";
import type { Conversation, Turn } from "../turn/conversation.js";
import { type Call, closeOpenWork, untold } from "../turn/turn.js";
import { askAboutFailure } from "./escalate.js";
import { closeSettledItems } from "./inbox-items.js";
import type { Judged } from "./judged.js";
import { leaveToBackground } from "./leftovers.js";
import { isWordsOnly, type Ruling } from "./ruling.js";
import {
  acceptedLine,
  allowLine,
  blockText,
  givenUpLine,
  isPlainFailure,
  leftOutLine,
  sentBackLine,
  unverifiedLine,
} from "./wording.js";

const UNREAD = "The agent's last message could not be read, so its claims were not checked.";
const LEFT = "The other checks run in the background until your next prompt.";
const MAX_FILES = 1000;

function isGreen({ checks, findings }: Verdict): boolean {
  const commands = checks.filter(({ type }) => type === "command");
  return commands.every(
    ({ name, status }) => status === "passed" && !findings.some(({ check }) => check === name),
  );
}

function remember(conversation: Conversation, verdict: Verdict, ruling: Ruling): void {
  const files = conversation.files && [...new Set([...conversation.files, ...verdict.files])];
  conversation.files = files && files.length <= MAX_FILES ? files : null;
  conversation.open = "open" in ruling ? ruling.open : null;
  conversation.allowable = openFindings(verdict).flatMap(({ allow }) => allow ?? []);
  conversation.clean = ["accept", "unchanged", "doubt"].includes(ruling.kind) ? verdict.tree : null;
  conversation.green = isGreen(verdict);
  conversation.edited ||= verdict.files.length > 0;
}

/** Brings the conversation up to date with a ruling, and says what must be said. */
export async function actOn(call: Call, turn: Turn, judged: Judged, ruling: Ruling): Promise<HookAnswer> {
  const { host, event, conversation, trust, repository } = call;
  const { db, config, verdict } = judged;
  const isUnread = event.kind === "stop" && conversation.message === null && event.transcript;
  const isClean = ruling.kind === "accept" || ruling.kind === "doubt";
  const isLeft =
    isClean && event.kind === "stop" && (await leaveToBackground(call, turn, judged, conversation.allowed));
  const leftOut = leftOutLine(verdict, [...config.hook.skip, ...(isLeft ? [] : trust.slow)]);
  const asides = [leftOut, isLeft ? LEFT : "", isUnread ? UNREAD : ""];
  const allowable = verdict.findings.filter(
    (finding) => ruling.kind === "give-up" || !isPlainFailure(finding),
  );
  const notice = (line: string): HookAnswer => ({
    notice: [line, ...untold(conversation, asides.filter(Boolean)), allowLine(host, allowable)]
      .join(" ")
      .trim(),
  });
  remember(conversation, verdict, ruling);
  turn.state = ruling.kind === "block" ? "working" : "ended";
  switch (ruling.kind) {
    case "unchanged":
      // The work that was open has been taken back.
      if (turn.base !== turn.start) await closeSettledItems(db, conversation, verdict);
      return {};
    case "accept":
      closeOpenWork(conversation);
      conversation.told = [];
      await closeSettledItems(db, conversation, verdict);
      return notice(acceptedLine(verdict));
    case "block": {
      turn.previous = { tree: verdict.tree, action: verdict.action };
      turn.corrected ||= isWordsOnly(verdict);
      const triesLeft = config.confidence.maxRetries - turn.blocks++;
      const place = turn.openedBy === "visit" ? repository.root : undefined;
      return { block: blockText(verdict, triesLeft, place), notice: sentBackLine(host, verdict) };
    }
    case "give-up":
      turn.gaveUp = true;
      return notice(givenUpLine(ruling.open, (await askAboutFailure(db, conversation, turn, judged)).id));
    default: {
      const news = untold(conversation, ruling.open);
      return news.length > 0 || event.kind === "prompt"
        ? notice(unverifiedLine(news.length > 0 ? news : ruling.open))
        : {};
    }
  }
}
