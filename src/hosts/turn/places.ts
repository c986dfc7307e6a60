// Which other working folders a turn may have reached. It runs in every idle turn, so it starts no program.
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { credenceHome } from "../../platform/paths.js";
import { listTrustedProjects } from "../trust.js";
import { type Call, transcriptSize } from "./turn.js";

const MAX_TRANSCRIPT_BYTES = 32 * 1024 * 1024;

interface Place {
  root: string;
  /** When a linked worktree was made. */
  createdAt?: number;
}

function worktreesOf(commonDir: string): Place[] {
  const folder = join(commonDir, "worktrees");
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const link = join(folder, name, "gitdir");
    if (!existsSync(link)) return [];
    const root = dirname(resolve(folder, name, readFileSync(link, "utf8").trim()));
    return { root, createdAt: statSync(link).mtimeMs };
  });
}

/** Every trusted working folder but this one, and those that Credence keeps for its own runs. */
function otherPlaces({ repository }: Call): Place[] {
  const projects = listTrustedProjects().flatMap(({ project }) => [
    { root: project },
    ...worktreesOf(project === repository.project ? repository.commonDir : join(project, ".git")),
  ]);
  return projects.filter(({ root }) => root !== repository.root && !root.startsWith(`${credenceHome()}/`));
}

function names(text: string, { root, createdAt }: Place, cwd: string): boolean {
  // A worktree is often reached through a variable or a script, and then only its own name is seen.
  const forms = [root, relative(cwd, root), root.replace(homedir(), "~"), createdAt ? basename(root) : ""];
  return forms.some((form) => {
    if (!/\w/.test(form) || !text.includes(form)) return false;
    return new RegExp(`(?<![\\w.-])${form.replace(/[^\w/]/g, "\\$&")}(?![\\w-]|\\.\\w)`).test(text);
  });
}

/** The other places that a tool's input names. */
export function placesNamed(call: Call, text: string, places: Place[] = otherPlaces(call)): string[] {
  const cwd = call.event.folders[0] ?? call.repository.root;
  return places.flatMap((place) => (names(text, place, cwd) ? place.root : []));
}

/** What the transcript has gained since the prompt. */
function transcriptSince({ event }: Call, offset: number): string {
  const size = Math.min((transcriptSize(event) ?? 0) - offset, MAX_TRANSCRIPT_BYTES);
  if (!event.transcript || size <= 0) return "";
  const buffer = Buffer.allocUnsafe(size);
  const file = openSync(event.transcript, "r");
  try {
    return buffer.toString("utf8", 0, readSync(file, buffer, 0, size, offset));
  } finally {
    closeSync(file);
  }
}

/**
 * The other places that the agent has been to in this turn: by its tools' input, or else by its transcript.
 * Where the host gives neither, the worktrees that have appeared since the prompt.
 */
export function placesVisited(call: Call): string[] {
  const { turn } = call.conversation;
  if (!turn || turn.openedBy === "stop") return [];
  if (turn.named) return turn.named;
  const places = otherPlaces(call);
  const text = places.length > 0 ? transcriptSince(call, turn.transcriptAt ?? 0) : "";
  if (text) return placesNamed(call, text, places);
  return places.flatMap(({ root, createdAt = 0 }) => (createdAt >= turn.startedAt ? root : []));
}
