import { rmSync, statSync, writeFileSync } from "node:fs";
import { CredenceError, codeOf } from "../../platform/errors.js";
import type { Repository } from "../../platform/git.js";
import type { Snapshot } from "../../platform/git-snapshot.js";
import { stateFolder } from "../../platform/paths.js";
import { maskSecrets } from "../../platform/secrets.js";
import type { Verdict } from "../../records/verdict.js";
import type { HookAnswer } from "../hook-event.js";
import { HOST_DEADLINE_MS } from "../host.js";
import { listState, readState, statePath, statePaths, statePathsLike, writeState } from "../state-files.js";

/** The newest entries of HEAD's reflog, which show later how HEAD has moved since. */
export type HeadMark = string[];

/** Checks that a turn had no time for. */
export interface Background {
  /** Of the process that is running them. */
  id: string;
  /** `stopped`: a prompt came first, and they start again when the agent is next idle. */
  state: "running" | "stopped" | "done";
  base: string;
  tree: string;
  skip: string[];
  allow: string[];
  /** Nothing but these checks stands between the work and its acceptance. */
  decides: boolean;
  /** What to say at the next prompt. */
  answer?: HookAnswer;
}

/** The work between one prompt and the next. */
export interface Turn {
  id: string | null;
  /** `judging` that outlives its process shows that the host ended the hook. */
  state: "working" | "judging" | "ended";
  /** `command`: the user typed `/confidence`. `stop`: no prompt was noted. `visit`: the prompt was noted in another folder. */
  openedBy: "prompt" | "command" | "stop" | "visit";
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
  /** The agent has been sent back for its words alone, which happens once. */
  corrected?: boolean;
  /** The size of the transcript at the prompt. */
  transcriptAt?: number;
  /** Other worktrees and trusted repositories that the agent's tools named. Absent if no tool was seen. */
  named?: string[];
  /** Files that its tools wrote, by their full paths. */
  written?: string[];
  /** The tree after the latest edit that was looked at, and the findings that the agent has been warned of. */
  edited?: string;
  warned?: string[];
  /** The findings that were open at the prompt, as `--allow` names them. */
  carried?: string[];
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
  /** Which files. Null if there are too many, or they were not kept. */
  files: string[] | null;
  /** What the user has allowed for the open work, as `--allow` takes it. */
  allowed: string[];
  /** What would allow each open finding. */
  allowable: string[];
  background?: Background;
  /** Kept so that an idle turn need not ask git for them again. */
  repository?: Repository;
  snapshot?: Snapshot;
  /** The other folder in which the agent last changed something, if it was not this one. */
  away: string | null;
  /** Fingerprints of what the user has been told, so that each thing is said once. */
  told: string[];
  /** The inbox item that waits for an answer. */
  item: string | null;
  lastStop: { key: string; answeredAt: number; block: string | null; repeated: boolean } | null;
}

type Identity = Pick<Conversation, "host" | "session" | "root" | "project">;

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
    files: [],
    allowed: [],
    allowable: [],
    away: null,
    told: [],
  };
}

/** Gives a conversation that an earlier release saved the fields that it lacks. */
function upgraded(saved: Conversation | undefined): Conversation | undefined {
  if (!saved || saved.allowed) return saved;
  return { ...saved, files: saved.edited ? null : [], allowed: [], allowable: [], away: null };
}

/** One conversation has a record for each folder that it has worked in. */
export function recordsOf(session: string): Conversation[] {
  return statePathsLike("conversations", session.replaceAll("/", "-")).flatMap((path) => {
    const saved = upgraded(readState<Conversation>(path));
    return saved?.session === session ? saved : [];
  });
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
    const conversation = upgraded(readState<Conversation>(path)) ?? begin(identity);
    try {
      return await use(conversation);
    } finally {
      saveConversation(conversation);
    }
  } finally {
    rmSync(`${path}.lock`, { force: true });
  }
}
