import { CredenceError } from "../platform/errors.js";
import { hostNamed } from "./adapters/index.js";
import { repositoryAround } from "./trust.js";
import { type Conversation, listConversations } from "./turn/conversation.js";
import { isAtWork } from "./turn/turn.js";

function runsThisProcess({ host, session }: Conversation, env: NodeJS.ProcessEnv): boolean {
  const marks = hostNamed(host)?.marks;
  return Boolean(marks && env[marks.flag]) && ((marks?.session && env[marks.session]) ?? session) === session;
}

/**
 * Throws `user-only` when an agent is running this command in the middle of its turn. With `terminal`,
 * any process without a terminal counts as the agent while a turn is under way.
 */
export async function assertUser(
  cwd: string,
  deed: string,
  { terminal = false }: { terminal?: boolean } = {},
): Promise<void> {
  const repository = await repositoryAround(cwd).catch(() => undefined);
  const working = (repository ? listConversations(repository.project) : []).filter(isAtWork);
  if (
    !working.some(
      (conversation) => runsThisProcess(conversation, process.env) || (terminal && !process.stdin.isTTY),
    )
  )
    return;
  const message = `Only the user can ${deed}, and an agent's turn is under way. Run this in a terminal of your own.`;
  throw new CredenceError("user-only", message);
}
