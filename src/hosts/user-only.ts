import { CredenceError } from "../platform/errors.js";
import type { HostName } from "./hook-event.js";
import { repositoryAround } from "./trust.js";
import { type Conversation, listConversations } from "./turn/conversation.js";
import { isUnderWay } from "./turn/turn.js";

/** A turn that has been silent this long was abandoned. */
const ABANDONED_MS = 2 * 3600_000;

/** What each host sets in its agent's shell: a flag, and the conversation's id where it gives one. */
const MARKS: Readonly<Record<HostName, { flag: string; session?: string }>> = {
  claude: { flag: "CLAUDECODE", session: "CLAUDE_CODE_SESSION_ID" },
  codex: { flag: "CODEX_THREAD_ID", session: "CODEX_THREAD_ID" },
  gemini: { flag: "GEMINI_CLI" },
  cursor: { flag: "CURSOR_AGENT" },
  copilot: { flag: "COPILOT_CLI" },
};

function runsThisProcess({ host, session }: Conversation, env: NodeJS.ProcessEnv): boolean {
  const marks = MARKS[host];
  return Boolean(env[marks.flag]) && ((marks.session && env[marks.session]) ?? session) === session;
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
  const working = (repository ? listConversations(repository.project) : []).filter(
    ({ turn, updatedAt }) => isUnderWay(turn) && Date.now() - updatedAt < ABANDONED_MS,
  );
  if (
    !working.some(
      (conversation) => runsThisProcess(conversation, process.env) || (terminal && !process.stdin.isTTY),
    )
  )
    return;
  const message = `Only the user can ${deed}, and an agent's turn is under way. Run this in a terminal of your own.`;
  throw new CredenceError("user-only", message);
}
