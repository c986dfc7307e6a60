import { statSync } from "node:fs";
import { git, queryGit, type Repository, runGit } from "../../platform/git.js";
import { snapshotSince } from "../../platform/git-snapshot.js";
import type { HookEvent } from "../hook-event.js";
import type { Host } from "../host.js";
import { fingerprint } from "../state-files.js";
import type { TrustedProject } from "../trust.js";
import { type Conversation, type HeadMark, keptText, type Turn } from "./conversation.js";

/** All that one call of the hook works on. */
export interface Call {
  host: Host;
  event: HookEvent;
  repository: Repository;
  trust: TrustedProject;
  conversation: Conversation;
  /** The agent has changed something in another folder too. */
  alsoElsewhere?: boolean;
}

/** Opens every block. Some hosts feed a block back through the prompt hook, and this tells it from a prompt. */
export const BLOCK_OPENING = "Credence checked this work, and it is not done.";
export const NOT_JUDGED = "The turn ended before its work was checked.";

const ABANDONED_MS = 2 * 3600_000;
const MAX_PROMPTS = 20;
const MAX_TOLD = 200;

/** Each entry is `<commit> HEAD@{<time>} <action>`, newest first. Empty before the first commit. */
export async function readReflog(root: string, count = 3): Promise<HeadMark> {
  const args = ["log", "-g", `-n${count}`, "--no-show-signature", "--date=unix", "--format=%H %gd %gs"];
  const log = await queryGit(root, args).catch(() => "");
  const entries = log.toString().split("\n").filter(Boolean);
  return entries.map((entry) => entry.split(":", 1)[0] ?? "");
}

export function newTurn(
  given: Pick<Turn, "id" | "openedBy" | "promptKey" | "start" | "base" | "head">,
): Turn {
  return {
    ...given,
    state: "working",
    startedAt: Date.now(),
    tree: given.start,
    blocks: 0,
    gaveUp: false,
    previous: null,
    read: 0,
    asked: false,
  };
}

export function isUnderWay(turn: Turn | null): boolean {
  return turn?.state === "working" || turn?.state === "judging";
}

/** A turn that has been silent for hours was abandoned. */
export function isAtWork({ turn, updatedAt }: Conversation): boolean {
  return isUnderWay(turn) && Date.now() - updatedAt < ABANDONED_MS;
}

/** Keeps the first prompt, which usually states the task, and the latest ones. */
export function notePrompt({ prompts }: Conversation, prompt: string): void {
  const text = keptText(prompt);
  if (prompts.at(-1) !== text) prompts.push(text);
  if (prompts.length > MAX_PROMPTS) prompts.splice(1, 1);
}

export function taskOfConversation({ prompts }: Conversation): string | null {
  return prompts.join("\n\n") || null;
}

/** Those of `facts` that the user has not heard yet. Line numbers and timings do not make a fact new. */
export function untold(conversation: Conversation, facts: readonly string[]): string[] {
  const keyOf = (fact: string): string => fingerprint(fact.replace(/:\d+|[\d.]{1,12} ?m?s\b/g, ""));
  const known = new Set(conversation.told);
  const fresh = facts.filter((fact) => !known.has(keyOf(fact)));
  conversation.told = [...known, ...fresh.map(keyOf)].slice(-Math.max(MAX_TOLD, facts.length));
  return fresh;
}

/** What the user allowed goes with the work that it was allowed for. */
export function closeOpenWork(conversation: Conversation): void {
  Object.assign(conversation, { open: null, allowed: [], allowable: [] });
}

/** The id of the working folder's tree as it stands. */
export async function currentTree({ repository, conversation }: Call): Promise<string> {
  conversation.snapshot = await snapshotSince(repository, conversation.snapshot);
  return conversation.snapshot.tree;
}

export function transcriptSize({ transcript }: HookEvent): number | undefined {
  try {
    return transcript ? statSync(transcript).size : undefined;
  } catch {
    return undefined;
  }
}

/** Stops holding earlier turns' work against the agent. */
export function forgetOpenWork(conversation: Conversation): void {
  closeOpenWork(conversation);
  conversation.background = undefined;
  if (conversation.turn) conversation.turn.base = conversation.turn.start;
}

export async function headTree(root: string): Promise<string> {
  const { stdout } = await runGit(root, ["rev-parse", "--verify", "--quiet", "HEAD^{tree}"]);
  return stdout.trim() || git(root, ["mktree"], { input: "" });
}
