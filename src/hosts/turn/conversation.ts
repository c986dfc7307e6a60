import { rmSync, statSync, writeFileSync } from "node:fs";
import { CredenceError, codeOf } from "../../platform/errors.js";
import { stateFolder } from "../../platform/paths.js";
import { maskSecrets } from "../../platform/secrets.js";
import type { Verdict } from "../../records/verdict.js";
import { HOST_DEADLINE_MS } from "../host.js";
import { listState, readState, statePath, statePaths, writeState } from "../state-files.js";

/** The newest entries of HEAD's reflog, which show later how HEAD has moved since. */
export type HeadMark = string[];

/** The work between one prompt and the next. */
export interface Turn {
  id: string | null;
  /** `judging` that outlives its process shows that the host ended the hook. */
  state: "working" | "judging" | "ended";
  /** `command`: the user typed `/confidence`. `stop`: no prompt was noted. */
  openedBy: "prompt" | "command" | "stop";
  /** A fingerprint of the prompt. */
  promptKey: string | null;
  startedAt: number;
  /** The tree at the prompt. */
  start: string;
  /** What the work is compared with: `start`, less the agent's earlier changes that are still unverified. */
  base: string;
  head: HeadMark;
  /** The tree when the hook last looked. */
  tree: string;
  blocks: number;
  /** The agent was let go with its work still failing. Nothing blocks it again in this turn. */
  gaveUp: boolean;
  /** The verdict behind the latest block. */
  previous: Pick<Verdict, "tree" | "action"> | null;
  /** How much of a cumulative message has been read. */
  read: number;
  /** The agent was told to ask the user something before it starts. */
  asked: boolean;
}

export interface Conversation {
  host: string;
  session: string;
  root: string;
  project: string;
  transcript: string | null;
  updatedAt: number;
  prompts: string[];
  /** The agent's latest words. */
  message: string | null;
  turn: Turn | null;
  /** Why the work so far is not verified. While there is a reason, that work is judged along with each turn. */
  open: string[] | null;
  /** The tree that was last judged, if no fault was found in it. */
  clean: string | null;
  /** Every command passed on that tree, so that a claim to that effect needs no new run. */
  green: boolean;
  /** Whether the agent has changed anything in this conversation. */
  edited: boolean;
  /** Fingerprints of what the user has been told, so that each thing is said once. */
  told: string[];
  /** The inbox item that waits for an answer. */
  item: string | null;
  lastStop: { key: string; answeredAt: number; block: string | null; repeated: boolean } | null;
}

export type Identity = Pick<Conversation, "host" | "session" | "root" | "project">;

const KEEP_MS = 30 * 24 * 3600_000;
const MAX_KEPT_CHARS = 20_000;

/** The user's or the agent's words as they are kept: masked, and without the middle if they are very long. */
export function keptText(text: string): string {
  const half = MAX_KEPT_CHARS / 2;
  return maskSecrets(text.length > MAX_KEPT_CHARS ? `${text.slice(0, half)}\n…\n${text.slice(-half)}` : text);
}

function keyOf({ root, session }: Identity): string {
  return `${root}/${session.replaceAll("/", "-")}`;
}

export function saveConversation(conversation: Conversation): void {
  conversation.updatedAt = Date.now();
  writeState("conversations", keyOf(conversation), JSON.stringify(conversation));
}

/** Newest first. */
export function listConversations(project: string): Conversation[] {
  return listState<Conversation>("conversations")
    .filter((conversation) => conversation.project === project)
    .sort((a, b) => b.updatedAt - a.updatedAt);
}

function ageOf(path: string): number {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
}

function begin({ host, session, root, project }: Identity): Conversation {
  for (const path of statePaths("conversations")) if (ageOf(path) > KEEP_MS) rmSync(path, { force: true });
  const blank = {
    transcript: null,
    message: null,
    turn: null,
    open: null,
    clean: null,
    item: null,
    lastStop: null,
  };
  return {
    host,
    session,
    root,
    project,
    ...blank,
    updatedAt: Date.now(),
    prompts: [],
    green: false,
    edited: false,
    told: [],
  };
}

function isAbandoned(lock: string): boolean {
  const pid = readState<number>(lock);
  if (ageOf(lock) > (pid ? HOST_DEADLINE_MS : 5000)) return true;
  try {
    if (pid) process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

async function acquire(lock: string): Promise<void> {
  stateFolder("conversations");
  for (const deadline = Date.now() + HOST_DEADLINE_MS - 30_000; Date.now() < deadline; ) {
    try {
      return writeFileSync(lock, String(process.pid), { flag: "wx" });
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    else await new Promise((wake) => setTimeout(wake, 25));
  }
  throw new CredenceError("hook-busy", "Another hook has held this conversation for too long.");
}

/** Lends a conversation to one process at a time, and saves it afterwards, even if `use` throws. */
export async function withConversation<T>(
  identity: Identity,
  use: (conversation: Conversation) => Promise<T> | T,
): Promise<T> {
  const path = statePath("conversations", keyOf(identity));
  await acquire(`${path}.lock`);
  try {
    const conversation = readState<Conversation>(path) ?? begin(identity);
    try {
      return await use(conversation);
    } finally {
      saveConversation(conversation);
    }
  } finally {
    rmSync(`${path}.lock`, { force: true });
  }
}
