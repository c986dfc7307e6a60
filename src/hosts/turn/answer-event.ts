import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../../platform/git.js";
import type { HookAnswer, HookEvent } from "../hook-event.js";
import type { Host } from "../host.js";
import { repositoryAround, trustedProject } from "../trust.js";
import { type Identity, keptText, withConversation } from "./conversation.js";
import { onPrompt } from "./on-prompt.js";
import { onStop } from "./on-stop.js";
import { type Call, untold } from "./turn.js";

function identityOf(
  { name }: Host,
  { session, transcript }: HookEvent,
  { root, project }: Repository,
): Identity {
  return { host: name, session: session ?? transcript ?? name, root, project };
}

/** Personal hooks fire in every repository, so only one that is plainly meant for Credence earns a word. */
async function mentionTrust(host: Host, event: HookEvent, repository: Repository): Promise<HookAnswer> {
  if (event.kind !== "stop" || !existsSync(join(repository.root, "credence.yaml"))) return {};
  const line = "Credence: nothing is checked in this repository until you run `credence trust` here.";
  return withConversation(identityOf(host, event, repository), (conversation) => ({
    notice: untold(conversation, [line])[0],
  }));
}

function onReply({ event, conversation }: Call): HookAnswer {
  conversation.message = event.message && keptText(event.message);
  return {};
}

/** What the gate says to one event. A repository that the user has not trusted runs nothing. */
export async function answerEvent(host: Host, event: HookEvent): Promise<HookAnswer> {
  let stranger: Repository | undefined;
  for (const folder of [...new Set(event.folders)].filter((candidate) => existsSync(candidate))) {
    const repository = await repositoryAround(folder);
    const trust = repository && trustedProject(repository.project);
    stranger ??= repository;
    if (!repository || !trust) continue;
    return withConversation(identityOf(host, event, repository), (conversation) => {
      conversation.transcript = event.transcript ?? conversation.transcript;
      return { prompt: onPrompt, edit: () => ({}), reply: onReply, stop: onStop }[event.kind]({
        host,
        event,
        repository,
        trust,
        conversation,
      });
    });
  }
  return stranger ? mentionTrust(host, event, stranger) : {};
}
