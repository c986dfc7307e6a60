import type { Command } from "commander";
import { action } from "../io.js";
import { examples } from "../options.js";
import { addDriveOptions, type DriveFlags, driveRuns, limitsOf } from "../run-driver.js";

export function define(command: Command): void {
  addDriveOptions(command.argument("<id...>", "runs that are waiting, stopped or interrupted"))
    .addHelpText(
      "after",
      examples("credence resume run_7k2m9x4qab", "credence resume run_7k2m9x4qab --max-tokens 80000000"),
    )
    .action(
      action((io, ids: string[], flags: DriveFlags) =>
        driveRuns(io, [...new Set(ids)], flags, { limits: limitsOf(flags) }),
      ),
    );
}
