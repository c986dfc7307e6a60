import { readFileSync, realpathSync } from "node:fs";
import { relative } from "node:path";
import type { AgentSpec } from "../platform/config/settings/agents.js";
import { git, splitNul } from "../platform/git.js";
import { listTree } from "../platform/git-objects.js";
import { anchorScript } from "./chart/anchor.js";

export interface Scripts {
  /** A committed script runs from the worktree, and any other from where it is. */
  worker(spec: AgentSpec, folders: readonly string[]): AgentSpec;
  /** Runs from outside the worktree where it can, so that the work cannot change its own reviewer. */
  reviewer(spec: AgentSpec, folders: readonly string[]): AgentSpec;
  check(command: string, chartFolder: string): string;
}

function withScript(spec: AgentSpec, anchor: (line: string) => string): AgentSpec {
  const { command, acp } = spec;
  return { ...spec, ...(command && { command: anchor(command) }), ...(acp && { acp: anchor(acp) }) };
}

/** A script that finds files from its own place would judge the user's folder in place of the work. */
function usesOnlyCwd(path: string): boolean {
  return path.endsWith(".sh") && !/\$\{?(?:0|BASH_SOURCE)/.test(readFileSync(path, "latin1"));
}

/** Makes the scripts that commands name reachable from a worktree of `base`. Only committed ones can be `portable`. */
export async function findScripts(root: string, base: string, portable: boolean): Promise<Scripts> {
  const committed = new Set(await listTree(root, base));
  const edited = new Set(
    splitNul(await git(root, ["diff", "-z", "--name-only", "--no-renames", base, "--"])),
  );
  const inRepository = (path: string): string => relative(root, realpathSync(path));
  const fromWorktree = (path: string, written: string): string =>
    written.replace(/^\.\//, "") === inRepository(path) ? written : `./${inRepository(path)}`;
  const forWorker = (path: string, written: string): string =>
    committed.has(inRepository(path)) && (portable || !edited.has(inRepository(path)))
      ? fromWorktree(path, written)
      : path;
  return {
    worker: (spec, folders) => withScript(spec, (line) => anchorScript(line, folders, forWorker)),
    reviewer: (spec, folders) =>
      withScript(spec, (line) => anchorScript(line, folders, portable ? forWorker : (path) => path)),
    check: (command, chartFolder) =>
      anchorScript(command, [root, chartFolder], (path, written) => {
        if (committed.has(inRepository(path))) return fromWorktree(path, written);
        return inRepository(path).startsWith("../") || usesOnlyCwd(path) ? path : written;
      }),
  };
}
