import { rmSync } from "node:fs";
import { CredenceError, codeOf } from "../platform/errors.js";
import { findRepository, type Repository } from "../platform/git.js";
import { listState, readState, statePath, writeState } from "./state-files.js";

export type GateMode = "on" | "warn" | "paused";

/** The user's word that hooks and MCP may run a repository's commands, with their settings for it. */
export interface TrustedProject {
  project: string;
  trustedAt: number;
  mode: GateMode;
  /** Checks that took too long on this machine for a turn's budget. */
  slow: string[];
}

export function trustedProject(project: string): TrustedProject | undefined {
  const record = readState<TrustedProject>(statePath("projects", project));
  return record?.project === project ? record : undefined;
}

export function listTrustedProjects(): TrustedProject[] {
  return listState("projects");
}

/** Trusts a project. Settings that are not given stay as they were. */
export function saveTrust(
  project: string,
  settings: Partial<Pick<TrustedProject, "mode" | "slow">> = {},
): TrustedProject {
  const record: TrustedProject = {
    project,
    trustedAt: Date.now(),
    mode: "on",
    slow: [],
    ...trustedProject(project),
    ...settings,
  };
  writeState("projects", project, JSON.stringify(record));
  return record;
}

export function revokeTrust(project: string): void {
  rmSync(statePath("projects", project), { force: true });
}

/** The repository around `cwd`, or undefined outside one. */
export function repositoryAround(cwd: string): Promise<Repository | undefined> {
  return findRepository(cwd).catch((error: unknown) => {
    if (codeOf(error) === "not-a-repository") return undefined;
    throw error;
  });
}

/** Throws `not-trusted` unless the user has run `init` or `trust` in the repository around `cwd`. */
export async function requireTrust(cwd: string): Promise<TrustedProject> {
  const { project } = await findRepository(cwd);
  const record = trustedProject(project);
  if (record) return record;
  const message = `${project} is not trusted, so Credence runs none of its commands. The user can allow that with \`credence trust\` there.`;
  throw new CredenceError("not-trusted", message);
}
