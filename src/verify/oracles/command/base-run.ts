import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { digest } from "../../../platform/digest.js";
import { messageOf } from "../../../platform/errors.js";
import { writeFileAtomic } from "../../../platform/files.js";
import { git } from "../../../platform/git.js";
import { stateFolder } from "../../../platform/paths.js";
import type { CommandContext, PlannedCommand } from "./context.js";
import { mayRunInCopy, withCopy } from "./copy.js";
import type { Run, RunChanges } from "./execute.js";
import { outcomeOf } from "./outcome.js";

export type BaseRun = { run: Run; why?: undefined } | { run?: undefined; why: string };

/** The latest passes of one check, by tree: that of the base, and that of the work, which may be the next base. */
type Passes = Partial<Record<"base" | "work", { tree: string; run: Run }>>;

function placeOfPasses({ run, cwd, env, report }: PlannedCommand, session: CommandContext): string {
  const key = digest([session.change.root, run, cwd, env, report, session.config.scratch, session.stamp]);
  return join(stateFolder("scratch"), `passes-${key.slice(0, 32)}.json`);
}

function readPasses(path: string): Promise<Passes> {
  return readFile(path, "utf8")
    .then(JSON.parse)
    .catch(() => ({}));
}

/** Keeps a passing run, so that retries and the next piece of work need not run it again as their base. */
export async function keepPass(
  check: PlannedCommand,
  session: CommandContext,
  side: keyof Passes,
  tree: string,
  run: Run,
): Promise<void> {
  const path = placeOfPasses(check, session);
  await writeFileAtomic(
    path,
    JSON.stringify({ ...(await readPasses(path)), [side]: { tree, run: { ...run, output: "" } } }),
  );
}

/** Runs a check on the base, or says why that proves nothing. */
export async function runOnBase(
  check: PlannedCommand,
  session: CommandContext,
  changes?: RunChanges,
): Promise<BaseRun> {
  if (!mayRunInCopy(check)) return { why: "it is not allowed to run there (see `runOnBase`)" };
  try {
    const tree = await git(session.change.root, ["rev-parse", `${session.change.base}^{tree}`]);
    const passes = session.fresh ? {} : await readPasses(placeOfPasses(check, session));
    let run = Object.values(passes).find((pass) => pass.tree === tree)?.run;
    if (!run) session.progress(`Running ${check.name} on the base`);
    run ??= await withCopy(session, "base", (copy) => copy.run(check, changes));
    const { status, detail } = outcomeOf(run);
    if (status === "passed") await keepPass(check, session, "base", tree, run);
    return status === "inconclusive" ? { why: detail } : { run };
  } catch (error) {
    session.signal.throwIfAborted();
    return { why: messageOf(error) };
  }
}
