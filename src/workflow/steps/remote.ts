import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { git, runGit } from "../../platform/git.js";
import { newId } from "../../platform/ids.js";
import { stateFolder } from "../../platform/paths.js";
import type { Plan } from "../plan.js";

/** The user's hooks are for the user's own checkouts and pushes. Nothing is packed while others work. */
export const QUIET: readonly string[] = [
  "-c",
  "core.hooksPath=/dev/null",
  "-c",
  "gc.auto=0",
  "-c",
  "maintenance.auto=false",
];

/** Refs that keep a run's commits alive without showing up as branches. */
export function workRefs(run: string): string {
  return `refs/credence/${run}`;
}

/** The URL of `CREDENCE_GIT_REMOTE`, which may be a remote's name, or else of `origin`. Null if there is neither. */
export async function remoteOf(root: string, env: NodeJS.ProcessEnv = process.env): Promise<string | null> {
  const named = await runGit(root, ["remote", "get-url", "--", env.CREDENCE_GIT_REMOTE || "origin"]);
  const url = named.exitCode === 0 ? named.stdout.trim() : env.CREDENCE_GIT_REMOTE;
  if (!url) return null;
  return existsSync(resolve(root, url)) ? resolve(root, url) : url;
}

/** The repository on this machine that holds the run's objects and worktrees. */
export async function repositoryFor(plan: Plan, checkout: string | undefined): Promise<string> {
  if (!plan.remote) return existsSync(plan.root) ? plan.root : plan.project;
  if (checkout) return checkout;
  const name = `${createHash("sha256").update(plan.remote).digest("hex").slice(0, 16)}.git`;
  const path = join(stateFolder("repositories"), name);
  if (existsSync(path)) return path;
  const fresh = `${path}.${newId("new")}`;
  const format = plan.flow.base.length > 40 ? ["--object-format=sha256"] : [];
  await git(stateFolder(), ["init", "-q", "--bare", "--template=", ...format, fresh]);
  // Another step may have made it meanwhile.
  await rename(fresh, path).catch(() => rm(fresh, { recursive: true, force: true }));
  return path;
}

/** Makes sure that these commits are here, whichever machine made them. */
export async function fetchCommits(
  repository: string,
  plan: Plan,
  commits: readonly string[],
  signal?: AbortSignal,
): Promise<void> {
  if (!plan.remote) return;
  const found = await git(repository, ["cat-file", "--batch-check"], { input: `${commits.join("\n")}\n` });
  if (!found.includes("missing")) return;
  const refs = workRefs(plan.flow.run);
  const wanted = [`+${refs}/*:${refs}/*`, `+refs/heads/credence/${plan.flow.run}*:${refs}/branch*`];
  await git(
    repository,
    [...QUIET, "fetch", "-q", "--no-tags", "--no-write-fetch-head", "--", plan.remote, ...wanted],
    { signal },
  );
}

export async function push(
  repository: string,
  remote: string,
  refspecs: readonly string[],
  signal?: AbortSignal,
): Promise<void> {
  await git(repository, [...QUIET, "push", "-q", "--no-follow-tags", "--prune", "--", remote, ...refspecs], {
    signal,
  });
}

/** Keeps a commit from being collected, and lets other machines fetch it. */
export async function publish(
  repository: string,
  plan: Plan,
  commit: string,
  signal?: AbortSignal,
): Promise<void> {
  const ref = `${workRefs(plan.flow.run)}/${commit}`;
  await git(repository, [...QUIET, "update-ref", ref, commit]);
  if (plan.remote) await push(repository, plan.remote, [`${ref}:${ref}`], signal);
}

export async function deleteRefs(repository: string, prefixes: readonly string[]): Promise<void> {
  const input = await git(repository, ["for-each-ref", "--format=delete %(refname)", ...prefixes]);
  if (input) await git(repository, [...QUIET, "update-ref", "--stdin"], { input: `${input}\n` });
}
