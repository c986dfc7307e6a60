// Follows a turn into the other worktrees and trusted repositories in which the agent has worked.
import { existsSync } from "node:fs";
import { type HookAnswer, mergeAnswers } from "../hook-event.js";
import { repositoryAround, trustedProject } from "../trust.js";
import { treeAt } from "../turn/attribution.js";
import { baseFor } from "../turn/base.js";
import { listConversations, type Turn, withConversation } from "../turn/conversation.js";
import { type Call, currentTree, isAtWork, isUnderWay, newTurn } from "../turn/turn.js";
import { latestWords, onStop, turnOf } from "./on-stop.js";

const MAX_PLACES = 8;

/** Gives a visited place the turn that was noted at home, from the files as they were at its prompt. */
async function enter(visit: Call, home: Call, { id, promptKey, startedAt, read }: Turn): Promise<void> {
  const { conversation, repository } = visit;
  const { prompts, message, transcript, allowed } = home.conversation;
  if (conversation.turn?.startedAt !== startedAt) {
    const { start, head } = await treeAt(repository.root, await currentTree(visit), startedAt);
    const base = await baseFor(visit, start, head);
    const carried = conversation.open ? conversation.allowable : [];
    const turn = newTurn({ id, openedBy: "visit", promptKey, start, base, head });
    Object.assign(conversation, { turn: { ...turn, startedAt, read, carried }, lastStop: null });
    conversation.allowed = [...new Set([...conversation.allowed, ...allowed])];
  }
  Object.assign(conversation, { prompts, message, transcript });
}

/** Lends the turn as it stands in another place. Undefined if that is not trusted, or is another agent's for now. */
export async function inPlace<T>(
  home: Call,
  root: string,
  use: (visit: Call) => Promise<T>,
): Promise<T | undefined> {
  const { host, session, turn } = home.conversation;
  const repository = existsSync(root) ? await repositoryAround(root) : undefined;
  const trust = repository && trustedProject(repository.project);
  if (!turn || !repository || !trust || repository.root === home.repository.root) return undefined;
  const isAnothers = listConversations(repository.project).some(
    (other) =>
      other.root === repository.root &&
      other.session !== session &&
      (isAtWork(other) || other.updatedAt > turn.startedAt),
  );
  const isHere = home.event.folders.some((folder) => `${folder}/`.startsWith(`${repository.root}/`));
  if (isAnothers && !isHere) return undefined;
  return withConversation({ host, session, ...repository }, async (conversation) => {
    const visit = { ...home, repository, trust, conversation };
    await enter(visit, home, turn);
    return use(visit);
  });
}

/** Whether there is anything to judge. If not, its turn ends here. */
async function hasChanged(call: Call): Promise<boolean> {
  const [tree, turn] = await Promise.all([currentTree(call), turnOf(call)]);
  const isChanged = tree !== turn.start || (turn.blocks > 0 && isUnderWay(turn));
  if (!isChanged) turn.state = "ended";
  return isChanged;
}

function placed(answer: HookAnswer, root: string): HookAnswer {
  return { ...answer, notice: answer.notice && `${answer.notice} (in ${root})` };
}

/** Judges each place that changed. If none did, the agent's words are about the one that it last worked in. */
export async function stopAcross(home: Call, roots: readonly string[]): Promise<HookAnswer> {
  const { conversation } = home;
  const atHome = await hasChanged(home);
  const away: string[] = [];
  for (const root of roots.slice(0, MAX_PLACES)) if (await inPlace(home, root, hasChanged)) away.push(root);
  const alsoElsewhere = away.length + Number(atHome) > 1;
  if (atHome || away.length > 0) conversation.away = atHome ? null : (away[0] ?? null);
  else if (conversation.away) away.push(conversation.away);

  const answers: HookAnswer[] = [];
  for (const root of away) {
    await inPlace(home, root, async (visit) => {
      answers.push(placed(await onStop({ ...visit, alsoElsewhere }), root));
      // What was allowed is used up when the work is accepted, wherever that is.
      if (!atHome && !conversation.open) conversation.allowed = visit.conversation.allowed;
    });
  }
  const turn = await turnOf(home);
  if (atHome || answers.length === 0) answers.unshift(await onStop({ ...home, alsoElsewhere }));
  else conversation.message = latestWords(home, turn);
  const answer = mergeAnswers(answers);
  if (answer.block) turn.state = "working";
  return answer;
}
