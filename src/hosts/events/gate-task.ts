import { checkTask } from "../../assess/check/check-task.js";
import type { TaskCheck } from "../../assess/types.js";
import { withStore } from "../../platform/store/open.js";
import { askPerson } from "../../verify/oracles/human/ask.js";
import type { HookAnswer } from "../hook-event.js";
import { HOOK_SOURCE } from "../judge/inbox-items.js";
import { readTurn } from "../judge/turn-config.js";
import type { Turn } from "../turn/conversation.js";
import type { Call } from "../turn/turn.js";

const CHECK_MS = 20_000;
const MAX_QUESTIONS = 5;
const AGREES =
  /^(?:\W*\b(?:yes|yeah|yep|no|nope|ok|okay|sure|please|thanks|thank you|great|good|lgtm|continue|go on|go ahead|carry on|keep going|proceed|do it|do that|try again)\b){1,4}\W*$/i;
const ENQUIRES = /^\W*(?:what|why|how|where|when|which|who|is|are|does|did|explain|hi|hello)\b/i;

function instruction({ action, score }: TaskCheck): string {
  if (action === "note")
    return `Credence scored this task ${score}. Go ahead, and say what you assumed on these points:`;
  const ask = `Credence scored this task ${score} (${action}). Before you change anything, ask the user these questions`;
  return action === "halt"
    ? `${ask}, and stop until they answer:`
    : `${ask}, unless the conversation or the code answers them:`;
}

/** With `assess: gate`, checks the task before the agent starts on it. */
export async function gateTask({ repository, conversation }: Call, turn: Turn): Promise<HookAnswer> {
  const { prompts, host, session, project, root } = conversation;
  const task = prompts.at(-1) ?? "";
  if (AGREES.test(task) || ENQUIRES.test(task)) return {};
  const { config } = await readTurn(repository, turn);
  if (config.assess !== "gate") return {};
  const context = prompts.slice(0, -1).join("\n\n");
  const check = await withStore((db) =>
    checkTask(task, {
      db,
      cwd: root,
      thresholds: config.thresholds,
      context,
      signal: AbortSignal.timeout(CHECK_MS),
    }),
  );
  if (check.action === "proceed") return {};
  const questions = check.concerns.slice(0, MAX_QUESTIONS).map(({ question }) => question);
  const answer = {
    context: [instruction(check), ...questions.map((question) => `- ${question}`)].join("\n"),
  };
  turn.asked = check.action !== "note";
  if (check.action !== "halt") return answer;
  const reason = `The task is too unclear or risky to start (${check.score}): ${check.concerns[0]?.text ?? check.recommendation}`;
  const question = {
    reason,
    source: HOOK_SOURCE,
    project,
    run: session,
    agent: host,
    once: `halt:${session}:${turn.promptKey}`,
  };
  const item = await withStore((db) =>
    askPerson(
      db,
      { ...question, details: { task, questions, place: root } },
      { notify: config.notify, cwd: root },
    ),
  );
  conversation.item ??= item.id;
  return { ...answer, notice: `Credence: halt. ${reason} See \`credence inbox show ${item.id}\`.` };
}
