import { git, runGit } from "../../platform/git.js";
import { QUIET } from "./remote.js";

const STAND_IN = ["-c", "user.name=Credence", "-c", "user.email=credence@localhost"];

/** The settings for a git command that commits: as the user, or under a stand-in name where git knows of none. */
export async function committing(cwd: string): Promise<string[]> {
  const known = (await runGit(cwd, ["var", "GIT_COMMITTER_IDENT"])).exitCode === 0;
  return [...QUIET, ...(known ? [] : STAND_IN)];
}

export async function commitTree(
  cwd: string,
  tree: string,
  parents: readonly string[],
  message: string,
  env?: NodeJS.ProcessEnv,
): Promise<string> {
  const args = [
    ...(await committing(cwd)),
    "commit-tree",
    tree,
    ...parents.flatMap((parent) => ["-p", parent]),
  ];
  return git(cwd, args, { env, input: message.replaceAll("\0", "") });
}
