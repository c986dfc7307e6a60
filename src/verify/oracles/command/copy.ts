import { join } from "node:path";
import { borrowedEnvironment } from "../../../platform/scratch/environment.js";
import { createScratch } from "../../../platform/scratch.js";
import type { CommandContext, PlannedCommand } from "./context.js";
import { execute, type Place, type Run, type RunChanges } from "./execute.js";
import { outcomeOf, testsWith } from "./outcome.js";

const MISSES_A_FILE =
  /cannot find|ENOENT|failed to (resolve|load)|could not (find|resolve)|no such file|no test files/i;

/** A copy of one side in which the project's commands can run. */
export interface Copy extends Place {
  run(check: PlannedCommand, changes?: RunChanges): Promise<Run>;
  /** Says that a file was written, so that what was built from it is built again. */
  touched(): void;
  /** From now on no command here gets the user's keys, since even a build may load what a stranger wrote. */
  distrust(): void;
  remove(): Promise<void>;
}

/** A check that uses a shared resource stays out of copies unless the user allows it. */
export function mayRunInCopy({ runOnBase, resource }: PlannedCommand): boolean {
  return runOnBase ?? resource === undefined;
}

/** Build output is never borrowed. The project is built in the copy only once a check has missed a file there. */
export async function openCopy(session: CommandContext, side: "base" | "work"): Promise<Copy> {
  const { repository, change, config, signal } = session;
  const { remove, ...place } = await createScratch(
    repository,
    side === "base" ? change.base : change.tree,
    config.scratch,
    signal,
  );
  const builds = session.commands.filter(
    (check) =>
      (check.kind === "build" || (!check.kind && /\b(build|compile)\b/.test(check.run))) &&
      mayRunInCopy(check),
  );
  let state: "unbuilt" | "built" | "stale" = "unbuilt";
  const build = async (): Promise<Run | undefined> => {
    let broken: Run | undefined;
    for (const check of builds) {
      const run = await execute(check, place, session);
      if (run.exitCode !== 0 && check.applies) broken ??= run;
    }
    state = broken ? "stale" : "built";
    return broken;
  };
  const prepared = new Set<string>();
  const borrowed = new Map<string, Record<string, string>>();
  const run: Copy["run"] = async (given, changes) => {
    const folder = join(change.root, given.cwd ?? "");
    if (!borrowed.has(folder)) borrowed.set(folder, await borrowedEnvironment(folder));
    const check = { ...given, env: { ...borrowed.get(folder), ...given.env } };
    for (const line of check.prelude?.filter((each) => !prepared.has(each)) ?? []) {
      prepared.add(line);
      await execute({ ...check, run: line }, place, session);
    }
    const broken = state === "stale" ? await build() : undefined;
    if (broken) return broken;
    const first = await execute(check, place, session, changes);
    if (state !== "unbuilt" || builds.length === 0 || outcomeOf(first).status === "passed") return first;
    const said = [first.output, ...testsWith(first, "failed").map(({ message }) => message)];
    if (!said.some((text) => MISSES_A_FILE.test(text))) return first;
    return (await build()) ?? execute(check, place, session, changes);
  };
  const touched = (): void => {
    if (state === "built") state = "stale";
  };
  const distrust = (): void => {
    Object.assign(place, { untrusted: true });
  };
  return { ...place, run, touched, distrust, remove };
}

export async function withCopy<T>(
  session: CommandContext,
  side: "base" | "work",
  use: (copy: Copy) => Promise<T>,
): Promise<T> {
  const copy = await openCopy(session, side);
  try {
    return await use(copy);
  } finally {
    await copy.remove();
  }
}
