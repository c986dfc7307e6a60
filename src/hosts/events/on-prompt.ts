import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeError } from "../../platform/errors.js";
import { type HookAnswer, mergeAnswers } from "../hook-event.js";
import { slashArguments } from "../slash-syntax.js";
import { fingerprint } from "../state-files.js";
import { collectBackground } from "../turn/background.js";
import { baseFor } from "../turn/base.js";
import { saveConversation, type Turn } from "../turn/conversation.js";
import {
  BLOCK_OPENING,
  type Call,
  currentTree,
  isUnderWay,
  newTurn,
  notePrompt,
  readReflog,
  transcriptSize,
} from "../turn/turn.js";

const ECHO_MS = 3000;
const CUT_SHORT = "Credence: the last turn's checks were cut short, so that work is not verified.";

/** A cheap look that spares most prompts the cost of parsing the configuration. */
function mayGateTasks({ repository, conversation }: Call): boolean {
  const path = join(repository.root, "credence.yaml");
  if (conversation.open !== null) return true;
  // The NULs are those of UTF-16.
  return existsSync(path) && /\bassess\b/.test(readFileSync(path, "latin1").replaceAll("\0", ""));
}

function isRepeat({ event }: Call, last: Turn | null, promptKey: string): boolean {
  if (last?.state !== "working" || last.blocks > 0 || last.promptKey !== promptKey) return false;
  return event.turnId && last.id ? event.turnId === last.id : Date.now() - last.startedAt < ECHO_MS;
}

/** An extra that fails must not cost the turn its note. */
function failed(error: unknown): HookAnswer {
  return { notice: `Credence: ${describeError(error).message}` };
}

async function openTurn(call: Call, openedBy: Turn["openedBy"], promptKey: string): Promise<Turn> {
  const { event, repository, conversation } = call;
  const [start, head] = await Promise.all([currentTree(call), readReflog(repository.root)]);
  const base = await baseFor(call, start, head);
  const turn = {
    ...newTurn({ id: event.turnId, openedBy, promptKey, start, base, head }),
    transcriptAt: transcriptSize(event) ?? 0,
    carried: conversation.open ? conversation.allowable : [],
  };
  Object.assign(conversation, { turn, lastStop: null, message: null });
  return turn;
}

/** Notes the task and the tree, so that the end of the turn can tell what the agent did. */
export async function onPrompt(call: Call): Promise<HookAnswer> {
  const { event, conversation, trust } = call;
  const prompt = event.prompt ?? "";
  const promptKey = fingerprint(prompt);
  const last = conversation.turn;
  if (isUnderWay(last) && prompt.slice(0, 200).includes(BLOCK_OPENING)) return {};
  if (isRepeat(call, last, promptKey)) return {};

  const answers: HookAnswer[] = last?.state === "judging" ? [{ notice: CUT_SHORT }] : [];
  answers.push(await collectBackground(conversation));
  const command = slashArguments(prompt);
  if (conversation.item)
    answers.push(await (await import("../judge/inbox-items.js")).passOnAnswer(call).catch(failed));

  let turn = await openTurn(call, command === undefined ? "prompt" : "command", promptKey);
  if (command !== undefined) {
    answers.push(await (await import("./slash-command.js")).answerSlashCommand(call, command).catch(failed));
    // What the command did to the files is the user's doing.
    turn.state = "ended";
    turn = await openTurn(call, "command", promptKey);
  }
  if (command !== undefined || !prompt.trim() || event.automatic) return mergeAnswers(answers);

  notePrompt(conversation, prompt);
  const answersQuestions = last?.asked && last.state === "ended";
  if (trust.mode !== "paused" && !answersQuestions && mayGateTasks(call)) {
    saveConversation(conversation);
    answers.push(await (await import("./gate-task.js")).gateTask(call, turn).catch(failed));
  }
  return mergeAnswers(answers);
}
