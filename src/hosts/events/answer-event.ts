import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repository } from "../../platform/git.js";
import type { HookAnswer, HookEvent } from "../hook-event.js";
import type { Host } from "../host.js";
import { repositoryAround, trustedProject } from "../trust.js";
import { type Conversation, keptText, recordsOf, withConversation } from "../turn/conversation.js";
import { placesVisited } from "../turn/places.js";
import { type Call, isUnderWay, untold } from "../turn/turn.js";
import { onEdit } from "./on-edit.js";
import { onPrompt } from "./on-prompt.js";
import { onStop } from "./on-stop.js";

const UNTRUSTED = "Credence: nothing is checked in this repository until you run `credence trust` here.";

/** The record that holds the conversation's latest prompt. */
function latestOf(records: readonly Conversation[]): Conversation | undefined {
  return records
    .filter(({ turn }) => turn && turn.openedBy !== "visit")
    .sort((a, b) => (b.turn?.startedAt ?? 0) - (a.turn?.startedAt ?? 0))[0];
}

function nearestRoot(folder: string): string {
  return existsSync(join(folder, ".git")) || dirname(folder) === folder
    ? folder
    : nearestRoot(dirname(folder));
}

async function repositoriesAround(folders: readonly string[], known?: Repository): Promise<Repository[]> {
  const existing = [...new Set(folders)].filter((folder) => existsSync(folder));
  const isKnown = (folder: string): boolean =>
    known !== undefined &&
    nearestRoot(realpathSync.native(folder)) === known.root &&
    existsSync(known.gitDir);
  const found = await Promise.all(
    existing.map((folder) => (isKnown(folder) ? known : repositoryAround(folder))),
  );
  return found.flatMap((repository) => repository ?? []);
}

/** `visited` holds the other places that the host says the agent is in. */
async function answerIn(call: Call, visited: readonly string[]): Promise<HookAnswer> {
  const { event, conversation } = call;
  if (event.kind === "prompt") return onPrompt(call);
  if (event.kind === "edit") return onEdit(call, visited);
  if (event.kind === "reply") conversation.message = event.message && keptText(event.message);
  if (event.kind === "reply" || event.interrupted) return {};
  const others = [...new Set([...visited, ...placesVisited(call), conversation.away ?? []].flat())];
  return others.length > 0 ? (await import("./follow.js")).stopAcross(call, others) : onStop(call);
}

/** What the gate says to one event. A repository that the user has not trusted runs nothing. */
export async function answerEvent(host: Host, event: HookEvent): Promise<HookAnswer> {
  const session = event.session ?? event.transcript ?? host.name;
  const latest = event.session ? latestOf(recordsOf(session)) : undefined;
  // A turn stays with the folder in which its prompt was noted, wherever the agent has gone since.
  const noted =
    latest && event.kind !== "prompt" && (event.continuing || isUnderWay(latest.turn)) ? [latest.root] : [];
  const found = await repositoriesAround([...noted, ...event.folders], latest?.repository);
  const [home, ...others] = found.flatMap((repository) => {
    const trust = trustedProject(repository.project);
    return trust ? { repository, trust } : [];
  });
  if (!home) {
    // Personal hooks fire in every repository, so only one that is plainly meant for Credence earns a word.
    const [stranger] = found;
    if (event.kind !== "stop" || !stranger || !existsSync(join(stranger.root, "credence.yaml"))) return {};
    return withConversation({ host: host.name, session, ...stranger }, (conversation) => ({
      notice: untold(conversation, [UNTRUSTED])[0],
    }));
  }
  const { root } = home.repository;
  const visited = others.flatMap(({ repository }) => (repository.root === root ? [] : repository.root));
  return withConversation({ host: host.name, session, ...home.repository }, (conversation) => {
    conversation.repository = home.repository;
    conversation.transcript = event.transcript ?? conversation.transcript;
    if (latest && latest.root !== root) conversation.prompts = latest.prompts;
    return answerIn({ host, event, ...home, conversation }, visited);
  });
}
