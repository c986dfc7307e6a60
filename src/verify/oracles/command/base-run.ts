import { messageOf } from "../../../platform/errors.js";
import { git } from "../../../platform/git.js";
import { describeCommand } from "../../../runners/command/describe.js";
import { type Copy, mayRunInCopy, withCopy } from "./copy.js";
import type { Run } from "./execute.js";
import { changesFor, type Job, type Part } from "./job.js";
import { outcomeOf } from "./outcome.js";
import { recall, remember } from "./remembered.js";

/** With `isUnable`, the command came to its end there and showed nothing, which no lack of time or of a copy explains. */
export type BaseRun =
  { run: Run; why?: undefined; isUnable?: undefined } | { run?: undefined; why: string; isUnable?: boolean };

type BaseJob = Pick<Job, "check" | "session" | "line"> & Partial<Pick<Job, "baseCopy">>;

const MAX_KEPT_CHARS = 500_000;

function keyOf({ check, session, line }: BaseJob, tree: string, part?: Part, occasion?: unknown): unknown {
  const { run, cwd, env, report, prelude } = check;
  const { PATH, VIRTUAL_ENV, CONDA_PREFIX } = process.env;
  const surroundings = [
    session.change.root,
    session.config.scratch,
    session.stamp,
    PATH,
    VIRTUAL_ENV,
    CONDA_PREFIX,
  ];
  return [
    surroundings,
    run,
    line,
    cwd,
    env,
    report,
    prelude,
    tree,
    part?.files,
    part?.tests?.map(({ id }) => id),
    part?.quick,
    occasion,
  ];
}

async function keep(key: unknown, { shape: _shape, ...run }: Run): Promise<void> {
  const output = run.exitCode === 0 ? "" : run.output;
  if (output.length < MAX_KEPT_CHARS) await remember("results", key, { ...run, output });
}

/** Keeps a run of the whole suite on the work, which may be the next base. */
export function keepAsBase(job: Job, run: Run): Promise<void> {
  return keep(keyOf(job, job.session.change.tree), run);
}

/**
 * Runs a check on the base, or says why that proves nothing. `occasion` is how the work failed: an earlier
 * result is used only for the same failure, since a new one may come from a change outside the tree.
 */
export async function runOnBase(job: BaseJob, part?: Part, occasion?: unknown): Promise<BaseRun> {
  const { check, session } = job;
  if (!mayRunInCopy(check)) return { why: "it is not allowed to run there (see `runOnBase`)" };
  try {
    const tree = await git(session.change.root, ["rev-parse", `${session.change.base}^{tree}`]);
    const key = keyOf(job, tree, part, occasion);
    const earlier = session.fresh ? undefined : recall<Omit<Run, "shape">>("results", key);
    if (earlier) return { run: { ...earlier, shape: describeCommand(check, session.change.root) } };
    session.progress(`Running ${check.name} on the base`);
    const runIn = (copy: Copy): Promise<Run> => copy.run(check, changesFor(job, part));
    const run = await (job.baseCopy?.().then(runIn) ?? withCopy(session, "base", runIn));
    const { status, detail, ranNothing } = outcomeOf(run);
    if (status === "inconclusive" && !(ranNothing && part))
      return { why: detail, isUnable: run.kind !== "timed-out" };
    await keep(key, run);
    return { run };
  } catch (error) {
    session.signal.throwIfAborted();
    return { why: messageOf(error) };
  }
}

/** The part without the files that the change brought. Null if that leaves none. */
export function atBase({ session }: Job, part: Part): Part | null {
  const added = new Set(
    session.change.files
      .filter(({ path, oldPath, status }) => status === "added" || path !== oldPath)
      .map(({ path }) => path),
  );
  const files = part.files.filter((file) => !added.has(file));
  return files.length > 0
    ? { ...part, files, tests: part.tests?.filter(({ file }) => !added.has(file ?? "")) }
    : null;
}
