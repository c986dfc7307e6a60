import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { unreadable } from "../platform/files.js";
import { HOSTS } from "./adapters/index.js";

const TRANSCRIPT_NAME = /\.(?:jsonl?|traj)(?:\.gz|\.zst)?$|\.aider\.chat\.history\.md$/i;
/** A subagent's file is read with its parent's. */
const NOT_SEARCHED = /^(?:node_modules|\.git|\.venv|\.cache|subagents|tool-results)$/;
const MAX_DEPTH = 12;

/** Where the known agents keep their sessions. */
export function transcriptFolders(env: NodeJS.ProcessEnv = process.env): string[] {
  return HOSTS.flatMap((host) => host.transcriptFolders?.(env) ?? []).filter(existsSync);
}

/** The files under a folder that may be transcripts. Links are not followed, so none is counted twice. */
export function findTranscripts(
  path: string,
  onUnreadable: (path: string, error: Error) => void,
  depth = 0,
): string[] {
  try {
    if (depth === 0 && statSync(path).isFile()) return [path];
    return readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
      const child = join(path, entry.name);
      if (entry.isFile()) return TRANSCRIPT_NAME.test(entry.name) ? child : [];
      const isSearched = entry.isDirectory() && depth < MAX_DEPTH && !NOT_SEARCHED.test(entry.name);
      return isSearched ? findTranscripts(child, onUnreadable, depth + 1) : [];
    });
  } catch (cause) {
    if (depth === 0) throw unreadable(path, cause);
    onUnreadable(path, unreadable(path, cause));
    return [];
  }
}
