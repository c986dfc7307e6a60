import { type Command, Option } from "commander";
import { userName } from "../../platform/user.js";
import { askForPullRequest, reopenRun } from "../../workflow/runs.js";
import { readRun } from "../../workflow/store/run-row.js";
import { action, type Io } from "../io.js";
import { examples } from "../options.js";
import { addDriveOptions, type DriveFlags, driveRuns, limitsOf } from "../run-driver.js";

async function resume(
  io: Io,
  given: string[],
  flags: DriveFlags & { unlessPaused?: boolean },
): Promise<number> {
  const db = await io.store();
  const ids = [...new Set(given)];
  for (const row of await Promise.all(ids.map((id) => readRun(db, id)))) {
    if (flags.pr) await askForPullRequest(db, row.id);
    if (!flags.unlessPaused) await reopenRun(db, row, userName(), limitsOf(flags));
  }
  return driveRuns(io, ids, flags, { resumed: true });
}

export function define(command: Command): void {
  addDriveOptions(command.argument("<id...>", "runs that are waiting, paused, stopped or interrupted"))
    // For the process that --detach starts, which must not undo a pause that came before it.
    .addOption(new Option("--unless-paused").hideHelp())
    .addHelpText(
      "after",
      examples(
        "credence resume run_7k2m9x4qab",
        "credence resume run_7k2m9x4qab --max-tokens 80000000",
        "credence resume run_7k2m9x4qab --pr",
      ),
    )
    .action(action(resume));
}
