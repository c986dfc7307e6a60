import type { Command } from "commander";
import { listStaleScratch, removeStaleScratch } from "../../platform/scratch.js";
import { pruneRuns } from "../../workflow/runs.js";
import { action } from "../io.js";
import { examples, wholeNumber } from "../options.js";

const DAY_MS = 24 * 3600_000;

export function define(command: Command): void {
  command
    .description(
      "Remove old runs and scratch copies. Decisions, branches and work that was never accepted all stay.",
    )
    .option("--days <n>", "keep runs that ended within this many days", wholeNumber(0), 30)
    .option("--dry-run", "only say what would go")
    .addHelpText("after", examples("credence gc --dry-run", "credence gc --days 7"))
    .action(
      action(async (io, { days, dryRun = false }: { days: number; dryRun?: boolean }) => {
        // Copies go first: on a full disk the store may not open until they have.
        const scratch = await (dryRun ? listStaleScratch() : removeStaleScratch());
        const { removed, kept } = await pruneRuns(await io.store(), {
          before: Date.now() - days * DAY_MS,
          dryRun,
        });
        io.result({ dryRun, runs: removed, scratch, kept }, () =>
          [
            `${dryRun ? "Would remove" : "Removed"}: runs ${removed.length}, scratch copies ${scratch.length}.`,
            ...kept.map(({ path }) => `Kept, with work that was never accepted: ${path}`),
          ].join("\n"),
        );
      }),
    );
}
