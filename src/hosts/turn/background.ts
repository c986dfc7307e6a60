// The checks that a turn had no time for run while the agent is idle. This is the part that an idle hook loads.
import { spawn } from "node:child_process";
import { packagePath } from "../../platform/paths.js";
import { type HookAnswer, mergeAnswers } from "../hook-event.js";
import { type Conversation, recordsOf, withConversation } from "./conversation.js";

/** In place of a host's name, as in `credence hook --finish SESSION ROOT`. */
export const FINISH = "--finish";

/** The new process waits for the conversation's lock, and so reads the job only once it is saved. */
export function startBackground({ background, session, root }: Conversation): void {
  if (!background) return;
  Object.assign(background, { state: "running", id: `${process.pid}-${Date.now()}` });
  const args = [packagePath("dist/credence.cjs"), "hook", FINISH, session, root];
  spawn(process.execPath, args, { cwd: root, detached: true, stdio: "ignore" })
    .once("error", () => {})
    .unref();
}

function collectFrom(conversation: Conversation): HookAnswer {
  const { background } = conversation;
  if (background?.state === "done") conversation.background = undefined;
  // It shares the folder with the agent, so it must not go on beside a turn. It looks here, and ends itself.
  else if (background) background.state = "stopped";
  return background?.answer ?? {};
}

/** At a prompt: what the background runs of a conversation have found. Those that are not done are stopped. */
export async function collectBackground(conversation: Conversation): Promise<HookAnswer> {
  const answers = [collectFrom(conversation)];
  for (const other of recordsOf(conversation.session))
    if (other.background && other.root !== conversation.root)
      answers.push(await withConversation(other, collectFrom));
  return mergeAnswers(answers);
}
